-- +goose Up

-- One column for every language's template, keyed by the name that the API gives the field.
ALTER TABLE profiles ADD COLUMN reminder_templates jsonb;
UPDATE profiles SET reminder_templates = jsonb_build_object(
    'reminderTemplateEn', reminder_template_en,
    'reminderTemplateHi', reminder_template_hi,
    'reminderTemplatePa', reminder_template_pa);
ALTER TABLE profiles
    ALTER COLUMN reminder_templates SET NOT NULL,
    DROP COLUMN reminder_template_en,
    DROP COLUMN reminder_template_hi,
    DROP COLUMN reminder_template_pa;
