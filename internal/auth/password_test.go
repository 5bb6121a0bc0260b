package auth

import (
	"strings"
	"testing"
)

func TestPasswordsMatchTheReferenceImplementation(t *testing.T) {
	// printf 'café kettle orbit' | argon2 sixteen-byte-pad -id -t 3 -k 4096 -p 1 -e
	const reference = "$argon2id$v=19$m=4096,t=3,p=1$c2l4dGVlbi1ieXRlLXBhZA$UBahfPnu6aNy4zW12CaFDTTzq1hb9spVJ9NCtHFW3d8"
	for password, want := range map[string]bool{
		"café kettle orbit": true, "cafe\u0301 kettle orbit": true, "cafe kettle orbit": false, "": false,
	} {
		if got, err := PasswordMatches(t.Context(), reference, password); got != want || err != nil {
			t.Errorf("%q: got %t, %v; want %t", password, got, err, want)
		}
	}
	if got, err := PasswordMatches(t.Context(), "", ""); got || err != nil {
		t.Errorf("an account without a password: got %t, %v", got, err)
	}
}

func TestEachHashHasASaltOfItsOwn(t *testing.T) {
	const password = "plum kettle orbit"
	first, _ := HashPassword(t.Context(), password)
	second, _ := HashPassword(t.Context(), password)
	if first == second || !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("got %s and %s", first, second)
	}
	if matches, err := PasswordMatches(t.Context(), second, password); !matches {
		t.Errorf("the password does not match its own hash: %v", err)
	}
}

func TestWeakPasswordsAreRefused(t *testing.T) {
	person := Person{Actor: Actor{Name: "Ada Lovelace"}, Email: "ada@firm.example"}
	for password, fine := range map[string]bool{
		"plum kettles": true, "plum kettle": false, "äöüéèàçñßøå": false, "abababababababab": false,
		"ADA@firm.example": false, "ada lovelace": false, strings.Repeat("plums", 52): false,
	} {
		if err := CheckNewPassword(password, person); (err == nil) != fine {
			t.Errorf("%.20q: got %v", password, err)
		}
	}
}

func TestDetailsAreTidiedOrRefused(t *testing.T) {
	got, err := Person{Actor: Actor{Name: " Zoe\u0308  Lead\n"}, Email: " Zoë@Firm.Example ", Active: true}.Tidied()
	if err != nil || got.Name != "Zoë Lead" || got.Email != "zoë@firm.example" {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, bad := range [][2]string{
		{"", "a@b.example"}, {"A\x1b[2J", "a@b.example"}, {"\xff", "a@b.example"}, {strings.Repeat("a", 201), "a@b.example"},
		{"Ada", ""}, {"Ada", "ada"}, {"Ada", "Ada <a@b.example>"}, {"Ada", "a@b.example, c@d.example"},
	} {
		if _, err := (Person{Actor: Actor{Name: bad[0]}, Email: bad[1], Active: true}).Tidied(); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
