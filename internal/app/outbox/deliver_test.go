package outbox

import (
	"log/slog"
	"testing"
	"time"

	"precedent/internal/mail"
	"precedent/internal/store"
	"precedent/internal/testenv"
)

func TestAfterACrashWaitingMailsLeaveAndNoneLeavesTwice(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, server := t.Context(), testenv.StartMailServer(t, "none")
	db, err := store.Open(ctx, t.TempDir())
	must(err)
	defer db.Close()
	box := New(db, slog.New(slog.DiscardHandler), time.Now)
	must(box.SaveServer(ctx, accountAt(server, Unencrypted, "", "").Server, ""))
	must(box.SendTest(ctx, "first@firm.example"))
	must(box.SendTest(ctx, "second@firm.example"))
	_, _, err = db.ClaimMail(ctx, time.Now()) // as a server that was killed has left it
	must(err)

	must(box.sendWaiting(ctx))
	mails, err := box.Latest(ctx)
	must(err)
	if to := server.Next().Recipients[0]; to != "second@firm.example" || mails[0].State != mail.Sent || mails[1].State != mail.Unsure {
		t.Errorf("a mail went to %s, and the outbox has %+v", to, mails)
	}
}
