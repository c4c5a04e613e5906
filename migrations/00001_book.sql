-- +goose Up

-- Every key begins with shop_id, so that these tables can be distributed by shop.
-- Rows do not reference each other by foreign keys: the one write path checks them under the shop's lock,
-- and a key check for each row would double the cost of a restore.

-- The version row. A write locks it until commit, which makes version order commit order.
CREATE TABLE shops (
    shop_id uuid PRIMARY KEY,
    version bigint NOT NULL DEFAULT 0,
    stamp text NOT NULL DEFAULT '',
    -- The last time that the server gave to a change. The next is later, so that order is never left to chance.
    clock timestamptz NOT NULL DEFAULT 'epoch'
) WITH (fillfactor = 70);

CREATE TABLE profiles (
    shop_id uuid PRIMARY KEY REFERENCES shops,
    version bigint NOT NULL,
    name text NOT NULL,
    phone text NOT NULL,
    business_name text NOT NULL,
    profile_image text NOT NULL,
    gst_number text NOT NULL,
    composition boolean NOT NULL,
    state text NOT NULL,
    udyam_number text NOT NULL,
    business_type text NOT NULL,
    category text NOT NULL,
    address text NOT NULL,
    about text NOT NULL,
    upi_id text NOT NULL,
    onboarded boolean NOT NULL,
    plan text NOT NULL,
    language text NOT NULL,
    reminder_template_en text NOT NULL,
    reminder_template_hi text NOT NULL,
    reminder_template_pa text NOT NULL,
    created_at timestamptz NOT NULL,
    created_by text NOT NULL,
    history jsonb
);

CREATE TABLE customers (
    shop_id uuid NOT NULL,
    id uuid NOT NULL,
    version bigint NOT NULL,
    name text NOT NULL,
    phone text NOT NULL,
    email text NOT NULL,
    address text NOT NULL,
    category text NOT NULL,
    kind text NOT NULL,
    gstin text NOT NULL,
    state text NOT NULL,
    reminder_date date,
    credit_limit_paise bigint NOT NULL,
    language text NOT NULL,
    sms_alerts boolean NOT NULL,
    email_alerts boolean NOT NULL,
    last_contact text NOT NULL,
    archived boolean NOT NULL,
    created_at timestamptz NOT NULL,
    created_by text NOT NULL,
    history jsonb,
    PRIMARY KEY (shop_id, id)
);
CREATE INDEX customers_feed ON customers (shop_id, version);

CREATE TABLE entries (
    shop_id uuid NOT NULL,
    id uuid NOT NULL,
    version bigint NOT NULL,
    customer_id uuid,
    invoice_id uuid,
    payment_for uuid,
    amount_paise bigint NOT NULL CHECK (amount_paise > 0),
    created_at timestamptz NOT NULL,
    date date NOT NULL,
    deleted boolean NOT NULL,
    type text NOT NULL CHECK (type IN ('income', 'expense')),
    category text NOT NULL,
    mode text NOT NULL,
    note text NOT NULL,
    created_by text NOT NULL,
    history jsonb,
    PRIMARY KEY (shop_id, id)
);
CREATE INDEX entries_feed ON entries (shop_id, version);
CREATE INDEX entries_in_order ON entries (shop_id, date, created_at, id);
CREATE INDEX entries_of_customer ON entries (shop_id, customer_id) WHERE customer_id IS NOT NULL;
-- Finds the entries that have moved away from a customer, among the few that have changed at all.
CREATE INDEX entries_changed ON entries (shop_id) WHERE history IS NOT NULL;

-- Invoices and credit notes, as printed. Only cancelled and history ever change.
CREATE TABLE invoices (
    shop_id uuid NOT NULL,
    id uuid NOT NULL,
    version bigint NOT NULL,
    customer_id uuid,
    -- The invoice that a credit note credits.
    against_id uuid,
    paid_paise bigint NOT NULL,
    created_at timestamptz NOT NULL,
    date date NOT NULL,
    against_date date,
    cancelled boolean NOT NULL,
    prices_include_tax boolean NOT NULL,
    round_to_rupee boolean NOT NULL,
    -- Not unique: a cloned phone can repeat a number, and both invoices are real.
    number text COLLATE "C" NOT NULL,
    against_number text NOT NULL,
    dealer text NOT NULL,
    place_of_supply text NOT NULL,
    delivery_address text NOT NULL,
    paid_mode text NOT NULL,
    note text NOT NULL,
    seller jsonb NOT NULL,
    buyer jsonb NOT NULL,
    lines jsonb NOT NULL,
    totals jsonb NOT NULL,
    created_by text NOT NULL,
    history jsonb,
    PRIMARY KEY (shop_id, id)
);
CREATE INDEX invoices_feed ON invoices (shop_id, version);
CREATE INDEX invoices_in_order ON invoices (shop_id, date, created_at, id);
CREATE INDEX invoices_in_series ON invoices (shop_id, rtrim(number, '0123456789'), length(number), number);
CREATE INDEX credit_notes_of_invoice ON invoices (shop_id, against_id) WHERE against_id IS NOT NULL;

-- Day closes and saved custom reports. Only deleted and history ever change, and a day may have several closes.
CREATE TABLE reports (
    shop_id uuid NOT NULL,
    id uuid NOT NULL,
    version bigint NOT NULL,
    counted_paise bigint NOT NULL,
    expected_paise bigint NOT NULL,
    created_at timestamptz NOT NULL,
    date date,
    deleted boolean NOT NULL,
    purpose text NOT NULL,
    note text NOT NULL,
    name text NOT NULL,
    query text NOT NULL,
    created_by text NOT NULL,
    history jsonb,
    PRIMARY KEY (shop_id, id)
);
CREATE INDEX reports_feed ON reports (shop_id, version);

-- Sums of the entries that are not deleted. The nil UUID stands for the entries with no customer.
CREATE TABLE balances (
    shop_id uuid NOT NULL,
    customer_id uuid NOT NULL,
    version bigint NOT NULL,
    given_paise bigint NOT NULL,
    received_paise bigint NOT NULL,
    entries bigint NOT NULL,
    last_payment text COLLATE "C" NOT NULL,
    last_activity text COLLATE "C" NOT NULL,
    PRIMARY KEY (shop_id, customer_id)
) WITH (fillfactor = 70);

-- One row for each version of a shop: the audit record of a change, and the receipt of a device's mutation.
CREATE TABLE journal (
    shop_id uuid NOT NULL,
    version bigint NOT NULL,
    change_id uuid NOT NULL,
    user_id uuid NOT NULL,
    row_id uuid,
    typed_at timestamptz NOT NULL,
    arrived_at timestamptz NOT NULL DEFAULT now(),
    stamp text NOT NULL,
    -- Of a mutation's content. Null for a change that needs no receipt.
    digest bytea,
    name text NOT NULL,
    actor text NOT NULL,
    device text NOT NULL,
    source text NOT NULL,
    -- Empty unless the mutation was refused. What it held is not kept, so that recording a refusal cannot fail.
    refusal text NOT NULL,
    refused_field text NOT NULL,
    reason text NOT NULL,
    before json,
    after json,
    PRIMARY KEY (shop_id, version)
);
CREATE UNIQUE INDEX journal_receipts ON journal (shop_id, change_id) WHERE digest IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION refuse_rewriting_the_journal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the journal is append-only';
END
$$;
-- +goose StatementEnd
CREATE TRIGGER journal_is_append_only BEFORE UPDATE ON journal
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewriting_the_journal();
