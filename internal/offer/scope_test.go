package offer

import "testing"

func TestRuleOutListsEachItemOnce(t *testing.T) {
	scope := Scope{NotIncluded: "- Hosting"}
	scope.RuleOut("Online  shop", "", "Hosting", "Online shop", "Host")
	if want := "- Hosting\n- Online shop\n- Host"; scope.NotIncluded != want {
		t.Errorf("got %q, want %q", scope.NotIncluded, want)
	}
}
