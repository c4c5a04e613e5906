import { expect, test } from 'vitest';
import { cleanFields, CUSTOMER_RULES, ENTRY_RULES, PROFILE_RULES } from './field-rules';

test.each([
  [ENTRY_RULES, 'amountPaise', 0, 'bad_amount'],
  [ENTRY_RULES, 'amountPaise', 19.99 * 100, 'bad_amount'],
  [ENTRY_RULES, 'amountPaise', 1_000_000_000_001, 'bad_amount'],
  [ENTRY_RULES, 'note', 'a\0b', 'bad_text'],
  [ENTRY_RULES, 'note', 'half \ud83d', 'bad_text'],
  [ENTRY_RULES, 'note', 'x'.repeat(2001), 'too_long'],
  [ENTRY_RULES, 'category', '\ufeff ', 'entry_incomplete'],
  [ENTRY_RULES, 'date', '', 'bad_date'],
  [ENTRY_RULES, 'mode', 'cheque', 'bad_value'],
  [ENTRY_RULES, 'customerId', 'asha', 'bad_id'],
  [CUSTOMER_RULES, 'name', ' ', 'customer_name_required'],
  [CUSTOMER_RULES, 'email', 'asha', 'bad_email'],
  [CUSTOMER_RULES, 'reminderDate', '2026-02-30', 'bad_date'],
  [PROFILE_RULES, 'gstNumber', '03ZZZPZ0001Z1ZK', 'bad_gstin'],
  [PROFILE_RULES, 'plan', '', 'bad_value'],
])('a bad value is refused beside its field (%#)', (rules, field, value, code) => {
  expect(() => cleanFields(rules, { [field]: value })).toThrow(expect.objectContaining({ code, field }));
});

test('fields come back as the server would store them, without those that have no rule', () => {
  const typed = { name: ' 𝟚'.padEnd(401, '𝟚'), gstNumber: '03 zzzpz-0001-z1zj', upiId: ' ', profileImage: '/x' };
  expect(cleanFields(PROFILE_RULES, typed)).toEqual({ name: '𝟚'.repeat(200), gstNumber: '03ZZZPZ0001Z1ZJ', upiId: '' });
});
