package openapi

import (
	"maps"
	"slices"

	"bahi/backend/internal/ledger"
	"bahi/sync/contract"
)

// describeLanguages lists the languages, and gives the profile a reminder template for each.
func describeLanguages(document *object) {
	schemas := document.at("components", "schemas")
	schemas.at("Language").set("enum", contract.Languages)
	schemas.at("LanguageOrNone").set("enum", append([]string{""}, contract.Languages...))
	for _, field := range ledger.TemplateFields {
		for _, name := range []string{"ProfileChange", "User", "ProfileRow"} {
			schemas.at(name, "properties", field).set("$ref", "#/components/schemas/ReminderTemplate")
			if required, isWhole := schemas.at(name).values["required"].([]any); isWhole {
				schemas.at(name).set("required", append(required, field))
			}
		}
		document.at("components", "responses", "User", "content", "application/json", "example").set(field, "")
	}
}

// describeKinds lists the kinds of row, and gives a restore's reply the counts of each.
func describeKinds(document *object) {
	schemas, kinds := document.at("components", "schemas"), slices.Sorted(maps.Keys(contract.Checksum.Fields))
	schemas.at("Kind").set("enum", kinds)
	for _, kind := range kinds {
		schemas.at("RestoreCountsByKind").set("required", kinds).at("properties", kind).set("$ref", "#/components/schemas/RestoreCounts")
	}
}
