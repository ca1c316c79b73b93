package rest

import "net/http"

// keysHeader is "none" if no key is configured. It lets the console tell that from a wrong key.
const keysHeader = "Rollroom-Api-Keys"

// ForAdmin returns the API for the admin listener, with the same keys and limits but no CORS.
// Its links start with baseURL, since the address that a caller used is of no use to a player.
func (a *API) ForAdmin(baseURL string) http.Handler {
	admin := *a
	admin.options.AllowsOrigin = func(string) bool { return false }
	admin.options.Client = func(r *http.Request) (string, string) {
		address, _ := a.options.Client(r)
		return address, baseURL
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(a.options.Keys) == 0 {
			w.Header().Set(keysHeader, "none")
		}
		admin.ServeHTTP(w, r)
	})
}
