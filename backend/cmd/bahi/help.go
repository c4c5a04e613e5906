package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
)

const helpWidth = 80

// topic is what the help says of a command.
type topic struct {
	name, operands string
	summary        string
	about          string
	examples       []string
}

var topics = []topic{
	{
		name: "serve", summary: "serve the app and its API",
		about: "Serves the app and its API until Ctrl-C. It dumps its database nightly, and with no --database-url runs a PostgreSQL of its own. " +
			"A phone installs the app only over HTTPS, which comes from --domain, from --tls-cert, or from a reverse proxy.",
		examples: []string{
			"# On this machine alone", "bahi serve",
			"# For phones on the same Wi-Fi, without HTTPS", "bahi serve --addr 0.0.0.0:8080",
			"# On the internet, at a name that points to this machine", "bahi serve --domain khata.example.com",
			"# Behind a reverse proxy", "bahi serve --public-url https://khata.example.com --trusted-proxies 127.0.0.1",
		},
	},
	{
		name: "demo", summary: "serve an invented shop to look around in",
		about:    "Serves an invented shop, and prints its sign-in. Its database is thrown away when it stops.",
		examples: []string{"bahi demo", "bahi demo --addr 0.0.0.0:8080"},
	},
	{
		name: "add-account", operands: "EMAIL NAME", summary: "make an account, even if registration is closed",
		about:    "Makes an account and its shop, and prints its password. The server may be running.",
		examples: []string{`bahi add-account asha@example.com "Asha Rani"`},
	},
	{
		name: "reset-password", operands: "EMAIL", summary: "give an account a new password",
		about:    "Prints a new password, signs the account's devices out and cancels its recovery code. The server may be running.",
		examples: []string{"bahi reset-password asha@example.com"},
	},
	{
		name: "backup", operands: "[FILE]", summary: "dump the whole database",
		about:    "Dumps the whole database: every shop, login and picture. FILE may be a folder, and is this one if left out. The server may be running.",
		examples: []string{"bahi backup", "bahi backup /mnt/usb/bahi.dump"},
	},
	{
		name: "restore", operands: "FILE", summary: "put a dump back, keeping what was there",
		about: "Puts a dump in place of the database, and keeps what was there. Stop the server first. " +
			"Passwords, sign-ins, links and deletions stay as they are in the database that is replaced. If that cannot be read, every device is signed out and links stop.",
		examples: []string{
			"# Go back to last night", "bahi restore /mnt/usb/bahi.dump",
			"# Move to this machine, with a dump made just now", "bahi restore --trust-dump /mnt/usb/bahi.dump",
		},
	},
	{
		name: "check", summary: "recompute every balance from its entries",
		about:    "Recomputes every balance from its entries, and reports any difference. The server may be running.",
		examples: []string{"bahi check"},
	},
	{name: "version", summary: "print the version", about: "Prints the version, and the system that it was built for."},
}

// flagGroups orders the flags of every command.
var flagGroups = []struct{ title, names string }{
	{"Address", "addr public-url trusted-proxies"},
	{"HTTPS", "domain acme-email acme-directory acme-root tls-cert tls-key http-addr"},
	{"Data", "data-dir database-url direct-database-url postgres-bin dump-dir keep-dump-days no-dumps trust-copy shop-megabytes temp-megabytes"},
	{"Shops", "close-registration enforce-plans"},
	{"Email and SMS", "smtp-url mail-from sms-provider sms-url sms-user sms-password sms-from sms-shops quiet-hours daily-alerts daily-per-recipient daily-sms alert-delay"},
	{"Watching", "log-level metrics-addr"},
}

func programHelp() string {
	var help strings.Builder
	help.WriteString("Bahi is the credit book of a small shop.\n\nUsage: bahi COMMAND [flags]\n\nCommands:\n")
	for _, t := range topics {
		fmt.Fprintf(&help, "  %-22s  %s\n", t.name+" "+t.operands, t.summary)
	}
	help.WriteString("\nTo begin, run \"bahi serve\" and open the address that it prints.\nAdd --help to a command for its flags and examples.\n")
	return help.String()
}

func (f flags) help() string {
	var about topic
	if i := slices.IndexFunc(topics, func(t topic) bool { return "bahi "+t.name == f.Name() }); i >= 0 {
		about = topics[i]
	}
	help := "Usage: " + f.synopsis() + "\n\n" + wrap("", about.about)
	if about.examples != nil {
		help += "\nExamples:\n  " + strings.Join(about.examples, "\n  ") + "\n"
	}

	grouped, groups := map[string]bool{}, ""
	for _, group := range flagGroups {
		entries := ""
		for name := range strings.FieldsSeq(group.names) {
			if each := f.Lookup(name); each != nil {
				entries, grouped[name] = entries+describe(each), true
			}
		}
		groups += section(group.title, entries)
	}
	own := ""
	f.VisitAll(func(each *flag.Flag) {
		if !grouped[each.Name] {
			own += describe(each)
		}
	})
	if groups = section("Flags", own) + groups; groups != "" {
		help += groups + "\nEach flag can be set by the variable beside it. The flag wins.\n"
	}
	return help
}

func section(title, entries string) string {
	if entries == "" {
		return ""
	}
	return "\n" + title + ":\n" + entries
}

func describe(each *flag.Flag) string {
	placeholder, meaning := flag.UnquoteUsage(each)
	if each.DefValue != "" && placeholder != "" {
		meaning += " (default " + each.DefValue + ")"
	}
	return fmt.Sprintf("  %-40s%s\n", "--"+each.Name+" "+placeholder, variableFor(each.Name)) + wrap("      ", meaning)
}

func wrap(indent, text string) string {
	lines, line := "", ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && len(indent)+len(line)+len(word) >= helpWidth {
			lines, line = lines+indent+line+"\n", ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	return lines + indent + line + "\n"
}
