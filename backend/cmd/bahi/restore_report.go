package main

import (
	"fmt"
	"slices"
	"strings"

	"bahi/backend/internal/carryover"
)

var dispositionWords = []struct {
	disposition carryover.Disposition
	text        string
}{
	{carryover.Trusted, "Passwords, recovery codes, sign-ins and customers' links are as the dump has them"},
	{carryover.Carried, "Passwords, recovery codes, sign-ins and customers' links are as they were just before this restore"},
	{carryover.New, "Made since the dump, and kept with an empty book that their phones will fill"},
	{carryover.Deleted, "Deleted since the dump, and still deleted. For one to return, restore again with --bring-back EMAIL"},
	{carryover.BroughtBack, "Brought back, with the dump's password, no device signed in and no customers' links"},
	{carryover.Displaced, "Made since the dump, and gone, since an account in the dump has the same email"},
	{carryover.AccessReset, "Nothing says what was taken away since the dump, so devices are signed out, and recovery codes and customers' links are stopped. " +
		"A later password or deletion comes back from the revocations file beside the dumps, or else from the owner's devices. " +
		"If nothing was taken away, as in a planned move, restore again with --trust-dump"},
}

func (r *restoring) report() string {
	text := fmt.Sprintf("Restored the dump of %s to %s.\n", r.file.MadeAt.Local().Format("2 January 2006, 15:04 MST"), r.place())
	switch {
	case r.kept != "":
		text += fmt.Sprintf("The database that it replaced is kept for as long as nightly dumps are. To undo, restore this file:\n  %s\n", r.kept)
	case r.old.Folder != "":
		text += fmt.Sprintf("The database that it replaced could not be dumped, so its files are kept for as long as nightly dumps are:\n  %s\n  (%v)\n", r.old.Folder, r.old.Why)
	default:
		text += "There was no Bahi database there before. If you meant to replace one, restore again with the --data-dir or --database-url that the server uses.\n"
	}
	if r.unread != nil {
		text += fmt.Sprintf("Its logins could not be read (%v).\n", r.unread)
	}
	for _, each := range dispositionWords {
		if emails := r.outcome[each.disposition]; len(emails) > 0 {
			text += fmt.Sprintf("\n%s:\n  %s\n", each.text, someOf(emails))
		}
	}
	for _, email := range r.choices.BringBack {
		if !slices.Contains(r.outcome[carryover.BroughtBack], email) {
			text += fmt.Sprintf("\n--bring-back did nothing for %s: no account of the dump with that email was known to be deleted.\n", email)
		}
	}
	if r.choices.SignOut {
		text += "\nAs you asked, every device is signed out all the same.\n"
	}
	return text + "\nStart the server. Every device keeps its entries, and once signed in sends back what was recorded after the dump.\n"
}

func someOf(emails []string) string {
	const named = 10
	if len(emails) <= named {
		return strings.Join(emails, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(emails[:named], ", "), len(emails)-named)
}
