import { expect, test } from 'vitest';
import { CUSTOMER } from './customer';
import { ENTRY } from './entry';
import { cleanFields } from './field-rules';
import { PROFILE } from './profile';

test.each([
  [ENTRY.fields, 'amountPaise', 0, 'bad_amount'],
  [ENTRY.fields, 'amountPaise', 19.99 * 100, 'bad_amount'],
  [ENTRY.fields, 'amountPaise', 1_000_000_000_001, 'bad_amount'],
  [ENTRY.fields, 'note', 'a\0b', 'bad_text'],
  [ENTRY.fields, 'note', 'half \ud83d', 'bad_text'],
  [ENTRY.fields, 'note', 'x'.repeat(2001), 'too_long'],
  [ENTRY.fields, 'category', '\ufeff ', 'entry_incomplete'],
  [ENTRY.fields, 'date', '', 'bad_date'],
  [ENTRY.fields, 'mode', 'cheque', 'bad_value'],
  [ENTRY.fields, 'customerId', 'asha', 'bad_id'],
  [CUSTOMER.fields, 'name', ' ', 'customer_name_required'],
  [CUSTOMER.fields, 'email', 'asha', 'bad_email'],
  [CUSTOMER.fields, 'reminderDate', '2026-02-30', 'bad_date'],
  [PROFILE.fields, 'gstNumber', '03ZZZPZ0001Z1ZK', 'bad_gstin'],
  [PROFILE.fields, 'plan', '', 'bad_value'],
])('a bad value is refused beside its field (%#)', (rules, field, value, code) => {
  expect(() => cleanFields(rules, { [field]: value })).toThrow(expect.objectContaining({ code, field }));
});

test('fields come back as the server would store them, without those that have no rule', () => {
  const typed = { name: ' 𝟚'.padEnd(401, '𝟚'), gstNumber: '03 zzzpz-0001-z1zj', upiId: ' ', profileImage: '/x' };
  expect(cleanFields(PROFILE.fields, typed)).toEqual({
    name: '𝟚'.repeat(200),
    gstNumber: '03ZZZPZ0001Z1ZJ',
    upiId: '',
  });
});

test('a UPI ID is taken in the digits of any script', () => {
  expect(cleanFields(PROFILE.fields, { upiId: '૯૦૦૦૦૦૦૦૦૧@upi' })).toEqual({ upiId: '9000000001@upi' });
});
