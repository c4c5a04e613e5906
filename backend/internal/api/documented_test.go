package api

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	json "github.com/go-json-experiment/json/v1"
)

// A contract is the OpenAPI document made strict, which every reply in these tests is held to.
type contract struct {
	*openapi3.T
	// operations are by their method and path, as in "GET /api/logs/{id}".
	operations map[string]*openapi3.Operation
	router     *http.ServeMux
}

var loadContract = sync.OnceValues(func() (*contract, error) {
	served, err := reference()
	if err != nil {
		return nil, err
	}
	var document any
	if err := json.Unmarshal(served, &document); err != nil {
		return nil, err
	}
	closeObjects(document)
	strict, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	c := &contract{operations: map[string]*openapi3.Operation{}, router: http.NewServeMux()}
	if c.T, err = openapi3.NewLoader().LoadFromData(strict); err != nil {
		return nil, err
	}
	for path, item := range c.Paths.Map() {
		for method, operation := range item.Operations() {
			operation.Parameters = slices.Concat(item.Parameters, operation.Parameters)
			c.operations[method+" "+path] = operation
			c.router.Handle(method+" "+path, http.NotFoundHandler())
		}
	}
	return c, nil
})

// closeObjects forbids the fields that a schema does not list. The served document leaves room for later ones.
func closeObjects(node any) {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			closeObjects(item)
		}
	case obj:
		if node["properties"] != nil && node["additionalProperties"] == nil {
			node["additionalProperties"] = false
		}
		for _, value := range node {
			closeObjects(value)
		}
	}
}

var formats = []openapi3.SchemaValidationOption{
	openapi3.WithStringFormatValidator("uuid", openapi3.NewRegexpFormatValidator(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)),
	openapi3.WithStringFormatValidator("date-time", openapi3.NewRegexpFormatValidator(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$`)),
}

// meaningfulHeaders are those that a program acts on, and so must find in the document.
var meaningfulHeaders = []string{"X-Next-Cursor", "Retry-After", "WWW-Authenticate", "Content-Disposition", "Location"}

// check tells how a reply departs from the document. The app's own files are no part of that.
func (c *contract) check(request *http.Request, r reply) error {
	_, route := c.router.Handler(request)
	operation := c.operations[route]
	if operation == nil {
		if strings.HasPrefix(request.URL.Path, "/api/") && r.status != http.StatusNotFound {
			return errors.New("the route is not documented")
		}
		return nil
	}
	documented := operation.Responses.Status(r.status)
	if documented == nil {
		return fmt.Errorf("status %d is not documented: %.200s", r.status, r.body)
	}
	for _, name := range meaningfulHeaders {
		switch header, sent := documented.Value.Headers[name], r.header.Get(name); {
		case header == nil && sent != "":
			return fmt.Errorf("the header %s is not documented", name)
		case header != nil && (header.Value.Required || sent != ""):
			if err := header.Value.Schema.Value.VisitJSON(sent); err != nil {
				return fmt.Errorf("the header %s: %w", name, err)
			}
		}
	}
	if request.Method == http.MethodHead {
		return nil
	}
	return checkBody(documented.Value, r)
}

func checkBody(documented *openapi3.Response, r reply) (err error) {
	contentType, _, _ := mime.ParseMediaType(r.header.Get("Content-Type"))
	content := documented.Content[contentType]
	if content == nil {
		return fmt.Errorf("the type %q is not documented", contentType)
	}
	if content.Schema == nil {
		return nil
	}
	var text io.Reader = strings.NewReader(r.body)
	if r.header.Get("Content-Encoding") == "gzip" {
		if text, err = gzip.NewReader(text); err != nil {
			return err
		}
	}
	var body any
	if err := json.NewDecoder(text).Decode(&body); err != nil {
		return err
	}
	if err := content.Schema.Value.VisitJSON(body, formats...); err != nil {
		return err
	}
	if codes, isFailure := documented.Extensions["x-codes"].([]any); isFailure && !slices.Contains(codes, body.(obj)["code"]) {
		return fmt.Errorf("the code %s is not among its x-failures", body.(obj)["code"])
	}
	return nil
}
