-- Follows decide.sql, once the shops of the new accounts have been opened and those of the deleted ones erased.
INSERT INTO deleted_accounts (id_hash)
SELECT id_hash FROM was_deleted, restore_facts WHERE related UNION SELECT sha256(uuid_send(id)) FROM dispositions WHERE disposition = 'deleted'
ON CONFLICT DO NOTHING;
DELETE FROM deleted_accounts USING dispositions WHERE id_hash = sha256(uuid_send(id)) AND disposition = 'broughtBack';
DELETE FROM users u USING dispositions WHERE u.id = dispositions.id AND disposition = 'deleted';

-- First end every way in.
UPDATE users SET recovery_hash = NULL FROM restore_facts WHERE NOT trust_dump;
DELETE FROM sign_ins USING restore_facts WHERE NOT trust_dump OR sign_out;
DELETE FROM password_resets USING restore_facts WHERE NOT trust_dump OR sign_out;
DELETE FROM customer_links USING restore_facts WHERE NOT trust_dump;
-- With no key, the next start makes one.
DELETE FROM signing_key USING restore_facts WHERE NOT trust_dump OR sign_out;

-- Then put back those that the replaced database had.
DELETE FROM dispositions WHERE disposition NOT IN ('carried', 'new');
INSERT INTO users AS dumped SELECT was.* FROM was_users was JOIN dispositions USING (id)
ON CONFLICT (id) DO UPDATE SET password_hash = excluded.password_hash, recovery_hash = excluded.recovery_hash,
    revocation_key = excluded.revocation_key, revocation_stamp = excluded.revocation_stamp,
    email_confirmed = dumped.email_confirmed OR excluded.email_confirmed;
INSERT INTO account_events SELECT was.* FROM was_events was JOIN dispositions ON dispositions.id = was.user_id ON CONFLICT DO NOTHING;
INSERT INTO revocations SELECT was.* FROM was_revocations was JOIN dispositions ON dispositions.id = was.user_id ON CONFLICT DO NOTHING;
INSERT INTO sign_ins SELECT was.* FROM restore_facts, was_sign_ins was JOIN dispositions ON dispositions.id = was.user_id WHERE NOT sign_out;
INSERT INTO customer_links SELECT was.* FROM was_links was WHERE shop_id IN (SELECT shop_id FROM dispositions);
INSERT INTO signing_key SELECT was.* FROM was_key was, restore_facts WHERE related AND NOT sign_out;

-- A new key voids the notes that devices hold, which would otherwise overrule the operator.
UPDATE users SET revocation_key = gen_random_uuid() FROM restore_facts WHERE trust_dump OR sign_out OR bring_back ? email;

-- The guard must not take this for a copy that was put back by hand.
UPDATE access_home SET place = '';

DROP TABLE unfinished_restore, restore_facts, dispositions, was_users, was_sign_ins, was_events, was_revocations, was_deleted, was_links, was_key;
