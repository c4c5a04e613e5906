package alerts

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Erasure gives a step of account deletion, which deletes the shop's and the owner's jobs, finished ones too. It must
// run before the login is deleted. A job that is running finds its alert gone, and ends.
func Erasure(shopID uuid.UUID, ownerEmail string) func(context.Context, pgx.Tx) error {
	return func(ctx context.Context, tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH noted AS (
				UPDATE alerts_home SET first_account_left = EXISTS (SELECT FROM users WHERE shop_id <> $1::text::uuid)
				WHERE $1::text::uuid = `+oldestShop+`
			)
			DELETE FROM river_job
			WHERE args @> jsonb_build_object('shopId', $1::text) OR args @> jsonb_build_object('email', $2::text)`,
			shopID.String(), ownerEmail)
		return err
	}
}
