package api

import (
	"github.com/gin-gonic/gin"

	"bahi/backend/internal/ledger"
)

// addRoutes lists every route under /api. Each has a place in the OpenAPI document too.
func (s *server) addRoutes(api *gin.RouterGroup) {
	owner := func(handle handler) gin.HandlerFunc { return s.signedIn(s.unlessErased(ledger.Unauthorized, handle)) }

	api.GET("/auth/register", s.public(s.showRegistration))
	api.POST("/auth/register", s.public(s.register))
	api.POST("/auth/login", s.public(s.unlessErased(ledger.LoginFailed, s.login)))
	api.POST("/auth/recover", s.public(s.unlessErased(ledger.BadRecoveryCode, s.recoverAccount)))
	api.GET("/auth/reset", s.public(s.showResetOffer))
	api.POST("/auth/reset-link", s.public(s.requestReset))
	api.POST("/auth/reset", s.public(s.resetPassword))
	api.POST("/auth/late-logout", s.public(s.logoutLate))
	api.GET("/auth/shops/:id", s.public(s.findShop))
	api.GET("/openapi.json", s.public(showReference))
	api.GET("/pictures/:shop/:name", s.public(s.showPicture))

	api.POST("/auth/logout", owner(s.logout))
	api.PUT("/auth/change-password", owner(s.changePassword))
	api.POST("/auth/recovery-code", owner(s.newRecoveryCode))
	api.POST("/auth/email-code", owner(s.sendEmailCode))
	api.POST("/auth/confirm-email", owner(s.confirmEmail))
	api.GET("/auth/devices", owner(s.listDevices))
	api.GET("/auth/events", owner(s.listAccountEvents))
	api.DELETE("/auth/devices/:id", owner(s.signOutDevice))
	api.POST("/auth/delete-account", owner(s.deleteAccount))

	api.GET("/auth/me", owner(s.showSignedInUser))
	api.GET("/users/me", owner(s.showUser))
	api.PUT("/users/onboarding", owner(s.onboard))
	api.PUT("/users/language", owner(s.choose("language")))
	api.PUT("/users/update-plan", owner(s.choose("plan")))
	api.PUT("/users/update", owner(s.editProfile))
	api.PUT("/profile/update", owner(s.editProfile))
	api.POST("/profile/upload-photo", owner(s.uploadPicture("imageUrl")))
	api.PUT("/profile/update-profile-image", owner(s.uploadPicture("profileImage")))
	api.DELETE("/profile/photo", owner(s.removePicture))

	api.GET("/ledger/user", owner(s.listEntries))
	api.POST("/ledger/add", owner(s.addEntry))
	api.DELETE("/ledger/transactions/:id", owner(s.deleteEntry))
	api.GET("/logs/:id", owner(s.entryLogs))

	api.GET("/customers", owner(s.listCustomers))
	api.GET("/customers/user", owner(s.listCustomers))
	api.POST("/customers/add", owner(s.addCustomer))
	api.GET("/customers/customers/:id", owner(s.showCustomer))
	api.PUT("/customers/customers/:id", owner(s.editCustomer))
	api.GET("/logs/customer/:id", owner(s.customerLogs))

	api.GET("/invoices", owner(s.listInvoices))
	api.POST("/invoices", owner(s.addInvoice))
	api.GET("/invoices/:id", owner(s.showInvoice))
	api.POST("/invoices/:id/cancel", owner(s.cancelInvoice))
	api.POST("/invoices/:id/credit-notes", owner(s.addCreditNote))

	api.GET("/links/:id", owner(answerLink(s.Links.Find)))
	api.PUT("/links/:id", owner(answerLink(s.Links.Make)))
	api.PUT("/links/:id/notes", owner(s.showNotesOnLink))
	api.DELETE("/links/:id", owner(answerLink(s.Links.Revoke)))
	api.GET("/alerts", owner(s.showAlerts))
	api.GET("/alerts/customer/:id", owner(s.listAttempts))

	api.GET("/backup/backup", owner(s.downloadBackup))
	api.POST("/backup/restore", owner(s.restoreBackup))
	api.POST("/import", owner(s.importFile))
	api.GET("/import/progress", owner(s.importProgress))
	api.GET("/imports", owner(s.listImports))
	api.POST("/imports/:id/undo", owner(s.undoImport))
	api.GET("/activity", owner(s.listActivity))

	api.POST("/sync", owner(s.exchange))
	api.GET("/sync/nudge", owner(s.nudge))
}
