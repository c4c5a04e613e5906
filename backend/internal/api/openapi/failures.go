package openapi

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
)

// describeFailures gives each operation a response for every status that its codes have.
func describeFailures(document *object, statusOf func(refusal.Code) int) {
	var all []refusal.Code
	paths := document.at("paths")
	for _, path := range paths.names {
		for method, value := range paths.at(path).values {
			operation, isOperation := value.(*object)
			if !isOperation {
				continue
			}
			responses := operation.at("responses")
			byStatus := map[int][]refusal.Code{}
			for _, code := range codesOf(document, method, path, operation) {
				all, byStatus[statusOf(code)] = append(all, code), append(byStatus[statusOf(code)], code)
			}
			for _, status := range slices.Sorted(maps.Keys(byStatus)) {
				responses.set(strconv.Itoa(status), failure(status, byStatus[status]))
			}
		}
	}
	all = slices.Compact(slices.Sorted(slices.Values(all)))
	document.at("components", "schemas", "FailureCode").set("type", "string").set("enum", all)
	for _, code := range all {
		message := refusal.New(code).Error()
		document.at("components", "examples", string(code), "value").set("error", message).set("message", message).set("code", code)
	}
}

var writesBook = regexp.MustCompile(`^/api/(users|profile|ledger|customers|invoices|purchases|cheques|attachments|backup|import)(/|$)`)

// codesOf takes an operation's own codes out of it, and adds those that any of its sort can fail with.
func codesOf(document *object, method, path string, operation *object) (codes []refusal.Code) {
	own, _ := operation.values["x-failures"].([]any)
	operation.names = slices.DeleteFunc(operation.names, func(name string) bool { return name == "x-failures" })
	for _, code := range own {
		codes = append(codes, refusal.Code(fmt.Sprint(code)))
	}
	isAPI := strings.HasPrefix(path, "/api/")
	if body, hasBody := operation.values["requestBody"].(*object); hasBody && isAPI {
		if shared, isShared := body.values["$ref"].(string); isShared {
			body = document.at(strings.Split(shared, "/")[1:]...)
		}
		codes = append(codes, refusal.BadRequest, refusal.TooLarge)
		if body.at("content").values["application/json"] != nil {
			codes = append(codes, refusal.BadValue, refusal.BadText)
		}
	}
	if _, isPublic := operation.values["security"]; !isPublic {
		codes = append(codes, refusal.Unauthorized, refusal.HandOver)
	}
	if least, _ := operation.values["x-role"].(ledger.Role); least > ledger.Viewer {
		codes = append(codes, refusal.NotAllowed)
	}
	if method != "get" && writesBook.MatchString(path) {
		codes = append(codes, refusal.BookFull)
	}
	if isAPI {
		codes = append(codes, refusal.HTTPSRequired, refusal.Busy, refusal.Internal, refusal.Unavailable)
	}
	return slices.Compact(slices.Sorted(slices.Values(codes)))
}

func failure(status int, codes []refusal.Code) *object {
	var lines []string
	for _, code := range codes {
		lines = append(lines, fmt.Sprintf("- `%s`: %s", code, refusal.New(code)))
	}
	response := (&object{}).set("description", strings.Join(lines, "\n")).set("x-codes", codes)
	switch status {
	case http.StatusUnauthorized:
		response.at("headers", "WWW-Authenticate").set("$ref", "#/components/headers/Authenticate")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		response.at("headers", "Retry-After").set("$ref", "#/components/headers/RetryAfter")
	}
	body := response.at("content", "application/json")
	body.at("schema").set("$ref", "#/components/schemas/Failure")
	for _, code := range codes {
		body.at("examples", string(code)).set("$ref", "#/components/examples/"+string(code))
	}
	return response
}
