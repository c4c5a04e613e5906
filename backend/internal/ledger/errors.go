// Package ledger holds the pure rules of a shop's book: paise, dates, rows, commands and error codes. It does no I/O.
package ledger

import "errors"

// Code names a refusal. Codes are stable: programs match on them, and the app translates them.
type Code string

// The codes of sync/contract/errors.json.
const (
	BadRequest            Code = "bad_request"
	BadID                 Code = "bad_id"
	BadValue              Code = "bad_value"
	BadText               Code = "bad_text"
	TooLong               Code = "too_long"
	BadAmount             Code = "bad_amount"
	BadDate               Code = "bad_date"
	BadEmail              Code = "bad_email"
	BadGSTIN              Code = "bad_gstin"
	BadUdyam              Code = "bad_udyam"
	BadUPI                Code = "bad_upi"
	BadTemplate           Code = "bad_template"
	HistoryFull           Code = "history_full"
	BadHistory            Code = "bad_history"
	EntryIncomplete       Code = "entry_incomplete"
	CustomerNameRequired  Code = "customer_name_required"
	BusinessNameRequired  Code = "business_name_required"
	NameRequired          Code = "name_required"
	ReasonRequired        Code = "reason_required"
	BadState              Code = "bad_state"
	BadLines              Code = "bad_lines"
	ItemNameRequired      Code = "item_name_required"
	BadQuantity           Code = "bad_quantity"
	BadPrice              Code = "bad_price"
	BadRate               Code = "bad_rate"
	BadDiscount           Code = "bad_discount"
	BadHSN                Code = "bad_hsn"
	BadTotal              Code = "bad_total"
	BadPayment            Code = "bad_payment"
	BadNumber             Code = "bad_number"
	WrongSums             Code = "wrong_sums"
	InvoiceNotFound       Code = "invoice_not_found"
	ReportNotFound        Code = "report_not_found"
	InvoiceCancelled      Code = "invoice_cancelled"
	InvoiceCredited       Code = "invoice_credited"
	CreditTooLarge        Code = "credit_too_large"
	InvoiceReasonRequired Code = "invoice_reason_required"
	EntryOfInvoice        Code = "entry_of_invoice"
	CustomerNotFound      Code = "customer_not_found"
	EntryNotFound         Code = "entry_not_found"
	NotFound              Code = "not_found"
	IDClash               Code = "id_clash"
	MutationReused        Code = "mutation_reused"
	EditConflict          Code = "edit_conflict"
	EntryDeleted          Code = "entry_deleted"
	MergeKindsDiffer      Code = "merge_kinds_differ"
	UnknownMutation       Code = "unknown_mutation"
	WaitingOnEarlier      Code = "waiting_on_earlier"
	WrongShop             Code = "wrong_shop"
	PlanLimit             Code = "plan_limit"
	RegisterIncomplete    Code = "register_incomplete"
	RegistrationClosed    Code = "registration_closed"
	LoginIncomplete       Code = "login_incomplete"
	EmailTaken            Code = "email_taken"
	LoginFailed           Code = "login_failed"
	BadPassword           Code = "bad_password"
	CommonPassword        Code = "common_password"
	BadEmailCode          Code = "bad_email_code"
	HTTPSRequired         Code = "https_required"
	PasswordsIncomplete   Code = "passwords_incomplete"
	PasswordsDiffer       Code = "passwords_differ"
	WrongPassword         Code = "wrong_password"
	BadRecoveryCode       Code = "bad_recovery_code"
	BadResetLink          Code = "bad_reset_link"
	NoEmailReset          Code = "no_email_reset"
	Unauthorized          Code = "unauthorized"
	TooManyAttempts       Code = "too_many_attempts"
	PictureRequired       Code = "picture_required"
	BadPicture            Code = "bad_picture"
	ImportRequired        Code = "import_required"
	ImportUnclear         Code = "import_unclear"
	BackupRequired        Code = "backup_required"
	NotABackup            Code = "not_a_backup"
	BackupWorkbook        Code = "backup_workbook"
	BackupCut             Code = "backup_cut"
	BackupChanged         Code = "backup_changed"
	BackupLettersLost     Code = "backup_letters_lost"
	BackupColumnMissing   Code = "backup_column_missing"
	BackupRowsDiffer      Code = "backup_rows_differ"
	BackupNewer           Code = "backup_newer"
	BackupBadRow          Code = "backup_bad_row"
	TooLarge              Code = "too_large"
	Busy                  Code = "busy"
	BookFull              Code = "book_full"
	NoRoom                Code = "no_room"
	Unavailable           Code = "unavailable"
	Internal              Code = "internal"
)

var messages = map[Code]string{
	BadRequest:            "The request could not be read.",
	BadID:                 "That is not a valid id.",
	BadValue:              "That value is not allowed here.",
	BadText:               "The text holds a character that cannot be stored.",
	TooLong:               "The text is too long.",
	BadAmount:             "Enter an amount from ₹0.01 to ₹1,000 crore, with at most two decimals.",
	BadDate:               "Enter a real date between 1990 and 2100.",
	BadEmail:              "Enter a valid email address.",
	BadGSTIN:              "That GSTIN is not valid. Check each of its 15 characters.",
	BadUdyam:              "A Udyam number looks like UDYAM-PB-00-0000001.",
	BadUPI:                "A UPI ID looks like name@bank.",
	BadTemplate:           "A message needs {amount}, and may also use only {name}, {shop}, {date} and {upi}.",
	HistoryFull:           "This has been changed too many times to take another change.",
	BadHistory:            "The record's history is damaged.",
	EntryIncomplete:       "Type, amount, and category are required.",
	CustomerNameRequired:  "Customer name is required.",
	BusinessNameRequired:  "Please enter your business name.",
	NameRequired:          "Please enter your name.",
	ReasonRequired:        "Please enter a reason for deletion.",
	BadState:              "Choose a state from the list. Its code has two digits, such as 03.",
	BadLines:              "An invoice needs from 1 to 500 items.",
	ItemNameRequired:      "Enter the name of the item.",
	BadQuantity:           "Enter a quantity above zero, with at most three decimals.",
	BadPrice:              "Enter a price in rupees, with at most two decimals.",
	BadRate:               "Enter a GST rate from 0 to 40, with at most two decimals.",
	BadDiscount:           "Enter a discount that is no more than the price, with at most two decimals.",
	BadHSN:                "An HSN code has 4, 6 or 8 digits.",
	BadTotal:              "The total must be from ₹0.01 to ₹1,000 crore.",
	BadPayment:            "Enter an amount that is no more than the total.",
	BadNumber:             "An invoice number looks like KQM/26-27/0001, with the financial year of its date.",
	WrongSums:             "The invoice's amounts do not follow from its items.",
	InvoiceNotFound:       "Invoice not found.",
	ReportNotFound:        "Report not found.",
	InvoiceCancelled:      "This invoice has been cancelled.",
	InvoiceCredited:       "This invoice has a credit note. Cancel that first.",
	CreditTooLarge:        "That is more than is left to credit on this invoice.",
	InvoiceReasonRequired: "Please enter a reason.",
	EntryOfInvoice:        "This entry belongs to an invoice. Cancel the invoice, or issue a credit note.",
	CustomerNotFound:      "Customer not found.",
	EntryNotFound:         "Transaction not found.",
	NotFound:              "Not found.",
	IDClash:               "A different record already has this id.",
	MutationReused:        "A different change was already sent with this id.",
	EditConflict:          "This was changed on another device first.",
	MergeKindsDiffer:      "A customer and a supplier cannot be merged. Make them the same kind first.",
	EntryDeleted:          "This entry was deleted on another device.",
	UnknownMutation:       "The server does not know this kind of change yet.",
	WaitingOnEarlier:      "An earlier change to this record is still waiting.",
	WrongShop:             "These changes belong to another shop.",
	PlanLimit:             "Your plan does not allow this. Choose a larger plan.",
	RegisterIncomplete:    "Name, email, and password are required.",
	RegistrationClosed:    "This server is not taking new accounts. Ask whoever runs it to make one for you.",
	LoginIncomplete:       "Email and password are required.",
	EmailTaken:            "An account with this email already exists.",
	LoginFailed:           "Wrong email or password.",
	BadPassword:           "Use a password of 8 to 256 characters.",
	CommonPassword:        "That password is too easy to guess. Try three or four words together.",
	BadEmailCode:          "That code is wrong, or is more than 30 minutes old.",
	HTTPSRequired:         "This server takes plain http only from its own network. Open it over HTTPS.",
	PasswordsIncomplete:   "All three password fields are required.",
	PasswordsDiffer:       "New passwords do not match!",
	WrongPassword:         "The current password is wrong.",
	BadRecoveryCode:       "That email and recovery code do not match.",
	BadResetLink:          "This link has expired or was already used. Ask for a new one.",
	NoEmailReset:          "This server is not set up to send reset links.",
	Unauthorized:          "Please log in again.",
	TooManyAttempts:       "Too many attempts. Wait a few minutes and try again.",
	PictureRequired:       "Please select an image first.",
	BadPicture:            "That file is not a picture we can use. Choose a JPEG, PNG or WebP of up to 50 megapixels.",
	ImportRequired:        "Choose a file to import first.",
	ImportUnclear:         "The file cannot be imported as it stands. Nothing was changed.",
	BackupRequired:        "Choose a backup file first.",
	NotABackup:            "This is not a Bahi backup. Choose backup.csv, or use Import for other files.",
	BackupWorkbook:        "This is a workbook or a zip file. Choose the original backup.csv, or save this as CSV UTF-8.",
	BackupCut:             "The backup is cut short: its closing row is missing. Copy or download it again.",
	BackupChanged:         "This row was changed after the backup was made, perhaps by a spreadsheet. Use the original backup.csv.",
	BackupLettersLost:     "Letters were lost when the file was saved in another encoding. Use the original backup.csv, or save it as CSV UTF-8.",
	BackupColumnMissing:   "A column of the backup was removed or renamed. Use the original backup.csv.",
	BackupRowsDiffer:      "Rows were removed or added: they do not add up to the closing row. Use the original backup.csv.",
	BackupNewer:           "A newer Bahi made this backup. Update the server, then restore it.",
	BackupBadRow:          "The book cannot take this row, so nothing was restored.",
	TooLarge:              "That is too large to send.",
	Busy:                  "The server is busy just now. Nothing was changed. Try again in a moment.",
	BookFull:              "This book has used all the space that the server allows it. Entries typed in the app are still saved. Ask whoever runs the server for more.",
	NoRoom:                "The server has no room for this file just now. Try again in a few minutes.",
	Unavailable:           "The server cannot reach its database just now. Try again shortly.",
	Internal:              "Something went wrong.",
}

// Error is a refusal that the user can be told about. Any other error is the server's own fault.
type Error struct {
	Code Code
	// Field is the field at fault, if there is just one.
	Field string
}

// Error gives the English message.
func (e *Error) Error() string { return messages[e.Code] }

// Refuse makes an Error that blames no single field.
func Refuse(code Code) error { return &Error{Code: code} }

// RefuseField makes an Error that blames one field.
func RefuseField(code Code, field string) error { return &Error{Code: code, Field: field} }

// CodeOf gives the code of a refusal, or "" for any other error.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// IsTemporary tells whether the same change may be taken later, once something else has arrived.
func (c Code) IsTemporary() bool {
	return c == CustomerNotFound || c == EntryNotFound || c == InvoiceNotFound || c == ReportNotFound ||
		c == UnknownMutation || c == WaitingOnEarlier
}
