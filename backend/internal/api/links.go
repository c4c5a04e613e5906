package api

import (
	"context"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/statement"
	"bahi/sync/journal"
)

// replyWithLink is Reply for a link, which is never shown to staff without a record of it.
func (s *server) replyWithLink(r *web.Request) func(statement.Link, error) error {
	return func(link statement.Link, err error) error {
		if err == nil {
			err = s.Links.NoteShown(r.Ctx, r.Actor(), link)
		}
		return r.Reply(link, err)
	}
}

func (s *server) showLink(r *web.Request) error {
	return s.replyWithLink(r)(s.Links.Find(r.Ctx, r.ShopID(), r.HTTP.Param("id")))
}

func (s *server) listLinks(r *web.Request) error {
	return r.Reply(s.Links.All(r.Ctx, r.Actor(), r.HTTP.Query("stamp")))
}

func (s *server) makeLink(r *web.Request) error {
	return s.replyWithLink(r)(s.Links.Make(r.Ctx, r.ShopID(), r.HTTP.Param("id")))
}

func (s *server) revokeLink(r *web.Request) error {
	return r.Reply(s.Links.Revoke(r.Ctx, r.Actor(), r.HTTP.Param("id")))
}

// showOnLink turns one thing on or off.
func (s *server) showOnLink(set func(context.Context, journal.Actor, string, bool) (statement.Link, error)) web.Handler {
	return func(r *web.Request) error {
		var body struct{ Shown *bool }
		if err := r.Bind(&body); err != nil {
			return err
		}
		if body.Shown == nil {
			return refusal.OfField(refusal.BadValue, "shown")
		}
		return s.replyWithLink(r)(set(r.Ctx, r.Actor(), r.HTTP.Param("id"), *body.Shown))
	}
}
