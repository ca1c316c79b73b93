package rest

import (
	"context"
	"net/http"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

func TestOnlyAnswersMayGainFields(t *testing.T) {
	type Part struct{ Size int }
	type Order struct{ Parts []Part }
	type Receipt struct{ Total int }
	api := humago.New(http.NewServeMux(), config(""))
	huma.Post(api, "/orders", func(context.Context, *reply[Order]) (*reply[Receipt], error) { return &reply[Receipt]{}, nil })
	letAnswersGrow(api.OpenAPI())
	for name, want := range map[string]any{"Order": false, "Part": false, "Receipt": nil} {
		if got := api.OpenAPI().Components.Schemas.Map()[name].AdditionalProperties; got != want {
			t.Errorf("additionalProperties of %s is %v, want %v", name, got, want)
		}
	}
}
