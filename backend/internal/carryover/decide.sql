-- Gives each account its disposition. The tables that begin with was_ are the replaced database's, in today's shape.
-- apply.sql drops all that is made here.
CREATE TABLE was_users AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::users, '{"email_confirmed": false, "revocation_stamp": ""}' || data) r
WHERE source = 'users';
UPDATE was_users SET revocation_key = gen_random_uuid() WHERE revocation_key IS NULL;
CREATE TABLE was_revocations AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::revocations, data) r WHERE source = 'revocations';
CREATE TABLE was_sign_ins AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::sign_ins, data) r WHERE source = 'sign_ins';
CREATE TABLE was_events AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::account_events, data) r WHERE source = 'account_events';
CREATE TABLE was_deleted AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::deleted_accounts, data) r WHERE source = 'deleted_accounts';
CREATE TABLE was_links AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::customer_links, '{"shows_notes": false}' || data) r WHERE source = 'customer_links';
CREATE TABLE was_key AS
SELECT r.* FROM unfinished_restore, jsonb_populate_record(NULL::signing_key, data) r WHERE source = 'signing_key';
ANALYZE was_users, was_sign_ins, was_events, was_deleted, was_links;

CREATE TABLE restore_facts AS
SELECT (data -> 'trustDump')::boolean AS trust_dump, (data -> 'signOut')::boolean AS sign_out, data -> 'bringBack' AS bring_back,
    -- Both are of one server, and not of two that only share a data directory or a URL.
    NOT (data -> 'trustDump')::boolean AND (same_key OR EXISTS (SELECT FROM users JOIN was_users USING (id))
        OR EXISTS (SELECT FROM users JOIN was_deleted ON id_hash = sha256(uuid_send(id)))) AS related,
    -- Schema 5 recorded neither events nor deletions. A database that has never been restored has lived through all of
    -- them, so what it lacks was taken away.
    (data -> 'dumpSchema')::bigint <= 5 AND same_key AND EXISTS (
        SELECT FROM unfinished_restore home
        WHERE home.source = 'alerts_home' AND home.data ->> 'restored_at' IS NULL AND home.data ->> 'identity' <> 'a dump'
    ) AS unbroken
FROM unfinished_restore, (SELECT EXISTS (SELECT FROM signing_key JOIN was_key USING (secret)) AS same_key) keys
WHERE source = 'choices';

CREATE TABLE dispositions AS
SELECT u.id, u.shop_id, u.email, '' AS owner_name,
    CASE
        WHEN trust_dump THEN 'trusted'
        WHEN was.id IS NULL AND (unbroken OR gone.id_hash IS NOT NULL) THEN CASE WHEN bring_back ? u.email THEN 'broughtBack' ELSE 'deleted' END
        -- A replaced database that is behind the dump, as after a trial restore, would bring back an older password.
        WHEN was.id IS NOT NULL AND (unbroken OR coalesce(was_latest.at, '-infinity') >= coalesce(latest.at, '-infinity')) THEN 'carried'
        ELSE 'accessReset'
    END AS disposition
FROM restore_facts, users u
LEFT JOIN was_users was USING (id)
LEFT JOIN was_deleted gone ON gone.id_hash = sha256(uuid_send(u.id))
LEFT JOIN (
    SELECT user_id, max(at) AS at FROM (SELECT user_id, at FROM account_events UNION ALL SELECT user_id, created_at FROM sign_ins) t GROUP BY 1
) latest ON latest.user_id = u.id
LEFT JOIN (
    SELECT user_id, max(at) AS at FROM (SELECT user_id, at FROM was_events UNION ALL SELECT user_id, created_at FROM was_sign_ins) t GROUP BY 1
) was_latest ON was_latest.user_id = u.id;

INSERT INTO dispositions
SELECT was.id, was.shop_id, was.email, coalesce(profile.data ->> 'name', was.email), CASE WHEN holder.id IS NULL THEN 'new' ELSE 'displaced' END
FROM restore_facts, was_users was
LEFT JOIN dispositions holder ON holder.email = was.email AND holder.disposition <> 'deleted'
LEFT JOIN unfinished_restore profile ON profile.source = 'profiles' AND profile.data ->> 'shop_id' = was.shop_id::text
WHERE related AND NOT EXISTS (SELECT FROM users WHERE id = was.id)
    AND NOT EXISTS (SELECT FROM deleted_accounts WHERE id_hash = sha256(uuid_send(was.id)));
ANALYZE dispositions;
