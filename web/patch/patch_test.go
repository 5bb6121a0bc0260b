package patch_test

import (
	"encoding/json"
	"strings"
	"testing"

	"precedent/web/patch"
)

func region(inner string) *patch.Drawing {
	return patch.NewDrawing(`<main><div id="r">`+inner+`</div><p>after</p></main>`, "r")
}

func TestEditsNameOnlyWhatHasChanged(t *testing.T) {
	for _, c := range []struct{ name, old, fresh, want string }{
		{"nothing", `<b>1</b>`, `<b>1</b>`, `[]`},
		{"a text", `<p>a <b>1</b></p>`, `<p>a <b>1 &lt; 2</b></p>`, `[{"i":"r","p":[0,1,0],"v":"1 < 2"}]`},
		{"attributes, from the nearest ID", `<p><input id="x" value="1" disabled><br></p>`,
			`<p><input id="x" value="&#34;a b&#34;" checked><br></p>`,
			`[{"i":"x","n":"value","v":"\"a b\""},{"n":"checked","v":""},{"n":"disabled"}]`},
		{"other children", `<p><b>1</b></p><hr>`, `<p><i>1</i></p><hr>`, `[{"i":"r","p":[0],"h":"<p><i>1</i></p>"}]`},
		{"a list with IDs", `<p id="a">1</p><p id="b">2</p>`, `<p id="b">3</p><p id="c">4</p>`,
			`[{"i":"b","p":[0],"v":"3"},{"i":"r","h":"<div id=\"r\"><p id=\"b\" data-same></p><p id=\"c\">4</p></div>"}]`},
		{"a picture's attribute", `<svg viewBox="0 1"><g></g></svg>`, `<svg viewBox="0 2"><g></g></svg>`,
			`[{"i":"r","p":[0],"n":"viewBox","v":"0 2"}]`},
		{"a picture's parts", `<svg><g x="1"></g><g></g></svg>`, `<svg><g x="2"></g><g><path/></g></svg>`,
			`[{"i":"r","p":[0],"h":"<svg><g x=\"2\"></g><g><path/></g></svg>"}]`},
		{"a long text", `<textarea>a</textarea>`, `<textarea>b</textarea>`,
			`[{"i":"r","p":[0],"h":"<textarea>b</textarea>"}]`},
	} {
		var got strings.Builder
		encoder := json.NewEncoder(&got)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(patch.Between(region(c.old), region(c.fresh))); err != nil {
			t.Fatal(err)
		}
		if strings.TrimSpace(got.String()) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, &got, c.want)
		}
	}
}
