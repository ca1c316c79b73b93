package rest

import "github.com/danielgtaylor/huma/v2"

// letAnswersGrow allows unknown fields in the schemas that only answers use, so that a client
// generated from the document accepts a later release's. A misspelt field of a request is still refused.
func letAnswersGrow(document *huma.OpenAPI) {
	schemas := document.Components.Schemas
	requested := map[*huma.Schema]bool{}
	var mark func(*huma.Schema)
	mark = func(schema *huma.Schema) {
		if schema == nil || requested[schema] {
			return
		}
		requested[schema] = true
		mark(schemas.SchemaFromRef(schema.Ref))
		mark(schema.Items)
		for _, field := range schema.Properties {
			mark(field)
		}
	}
	for _, path := range document.Paths {
		for _, op := range []*huma.Operation{path.Post, path.Put, path.Patch, path.Delete} {
			if op != nil && op.RequestBody != nil {
				for _, body := range op.RequestBody.Content {
					mark(body.Schema)
				}
			}
		}
	}
	for _, schema := range schemas.Map() {
		if !requested[schema] {
			schema.AdditionalProperties = nil
		}
	}
}
