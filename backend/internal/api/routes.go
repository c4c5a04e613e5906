package api

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"

	"bahi/backend/internal/api/openapi"
	"bahi/backend/internal/ledger"
)

// addRoutes lists every route under /api. Each has a place in the OpenAPI document too.
func (s *server) addRoutes(api *gin.RouterGroup) {
	// Each route names its concurrency limit. One that is selfLimited takes its own slots, or needs none.
	selfLimited := func(handle handler) gin.HandlerFunc { return s.signedIn(s.unlessErased(ledger.Unauthorized, handle)) }
	owner := func(handle handler) gin.HandlerFunc { return selfLimited(limited(s.limits.calls, handle)) }
	read := func(handle handler) gin.HandlerFunc { return selfLimited(limited(s.limits.reads, handle)) }
	login := func(handle handler) gin.HandlerFunc { return s.anonymous(s.limits.logins, handle) }
	visit := func(handle handler) gin.HandlerFunc { return s.anonymous(s.limits.visits, handle) }
	list := func(handle handler) gin.HandlerFunc { return selfLimited(longLimited(s.limits.lists, handle)) }

	api.GET("/auth/register", s.public(s.showRegistration))
	api.POST("/auth/register", login(s.register))
	api.POST("/auth/login", login(s.unlessErased(ledger.LoginFailed, s.login)))
	api.POST("/auth/recover", login(s.unlessErased(ledger.BadRecoveryCode, s.recoverAccount)))
	api.GET("/auth/reset", s.public(s.showResetOffer))
	api.POST("/auth/reset-link", login(s.requestReset))
	api.POST("/auth/reset", login(s.resetPassword))
	api.POST("/auth/late-logout", login(s.logoutLate))
	api.POST("/auth/revocations", login(s.replayRevocations))
	api.GET("/auth/shops/:id", visit(s.findShop))
	api.GET("/openapi.json", s.public(showReference))
	api.GET("/pictures/:shop/:name", visit(s.showPicture))

	api.POST("/auth/logout", owner(s.logout))
	api.PUT("/auth/change-password", owner(s.changePassword))
	api.POST("/auth/recovery-code", owner(s.newRecoveryCode))
	api.POST("/auth/email-code", owner(s.sendEmailCode))
	api.POST("/auth/confirm-email", owner(s.confirmEmail))
	api.GET("/auth/devices", read(s.listDevices))
	api.GET("/auth/revocations", read(s.listRevocations))
	api.GET("/auth/events", read(s.listAccountEvents))
	api.DELETE("/auth/devices/:id", owner(s.signOutDevice))
	api.POST("/auth/delete-account", owner(s.deleteAccount))

	api.GET("/auth/me", read(s.showSignedInUser))
	api.GET("/users/me", read(s.showUser))
	api.PUT("/users/onboarding", owner(s.onboard))
	api.PUT("/users/language", owner(s.choose("language")))
	api.PUT("/users/update-plan", owner(s.choose("plan")))
	api.PUT("/users/update", owner(s.editProfile))
	api.PUT("/profile/update", owner(s.editProfile))
	api.POST("/profile/upload-photo", selfLimited(s.uploadPicture("imageUrl")))
	api.PUT("/profile/update-profile-image", selfLimited(s.uploadPicture("profileImage")))
	api.DELETE("/profile/photo", owner(s.removePicture))

	api.GET("/ledger/user", list(s.listEntries))
	api.POST("/ledger/add", owner(s.addEntry))
	api.DELETE("/ledger/transactions/:id", owner(s.deleteEntry))
	api.GET("/logs/:id", read(s.entryLogs))

	api.GET("/customers", read(s.listCustomers))
	api.GET("/customers/user", read(s.listCustomers))
	api.POST("/customers/add", owner(s.addCustomer))
	api.GET("/customers/customers/:id", read(s.showCustomer))
	api.PUT("/customers/customers/:id", owner(s.editCustomer))
	api.GET("/logs/customer/:id", list(s.customerLogs))

	api.GET("/invoices", list(s.listInvoices))
	api.POST("/invoices", owner(s.addInvoice))
	api.GET("/invoices/:id", read(s.showInvoice))
	api.POST("/invoices/:id/cancel", owner(s.cancelInvoice))
	api.POST("/invoices/:id/credit-notes", owner(s.addCreditNote))

	api.GET("/links/:id", read(s.showLink))
	api.PUT("/links/:id", owner(s.makeLink))
	api.PUT("/links/:id/notes", owner(s.showNotesOnLink))
	api.DELETE("/links/:id", owner(s.revokeLink))
	api.GET("/alerts", read(s.showAlerts))
	api.GET("/alerts/customer/:id", read(s.listAttempts))

	api.GET("/backup/backup", selfLimited(longLimited(s.limits.backups, s.downloadBackup)))
	api.POST("/backup/restore", selfLimited(s.restoreBackup))
	api.POST("/import", selfLimited(s.importFile))
	api.GET("/import/progress", selfLimited(s.importProgress))
	api.GET("/imports", read(s.listImports))
	api.GET("/imports/:id/undo", selfLimited(longLimited(s.limits.imports, s.previewUndo)))
	api.POST("/imports/:id/undo", selfLimited(longLimited(s.limits.imports, s.undoImport)))
	api.GET("/activity", read(s.listActivity))

	api.POST("/sync", owner(s.exchange))
	api.GET("/sync/nudge", selfLimited(s.nudge))
}

// reference is put together when it is first asked for, which on most servers is never.
var reference = sync.OnceValues(func() ([]byte, error) { return openapi.Document(statusOf) })

func showReference(r *request) error {
	document, err := reference()
	if err != nil {
		return err
	}
	r.http.Data(http.StatusOK, jsonType, document)
	return nil
}
