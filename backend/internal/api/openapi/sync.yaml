paths:
  /api/sync:
    post:
      operationId: exchange
      tags: [Sync]
      summary: Send changes, and fetch what changed
      description: |
        A device sends its outbox and its cursor, and gets receipts and a page of rows. It asks again until a reply is
        `atHead` with no `filling`. Only a receipt acknowledges a change, never the status.

        Here money is whole paise, and an empty text, date or id is `""`, never null. The manual's page on sync has the rules
        for conflicts, recovery and checksums.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SyncRequest' }
            example:
              protocol: 1
              nonce: k3v9
              shopId: 3d8b5f27-a061-4e9c-b2d4-19f7c0a8e63f
              seen: null
              cursor: null
              kinds: [profile, customer, invoice, entry, report]
              mutations:
                - id: 5a0d8c14-97e3-4b62-8f1b-c46e2a7d9035
                  name: entry.add
                  v: 1
                  at: '2026-04-02T11:05:00.000Z'
                  args:
                    id: c7f3190b-6e48-4d2a-95b7-0a8e4d1c6f29
                    fields:
                      {
                        type: income,
                        amountPaise: 10000,
                        category: General,
                        customerId: 6f1c2a9e-3b7d-4c58-9a10-2d5e8f7b4c31,
                      }
      responses:
        '200':
          description: The server's half of the exchange.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SyncReply' }
      x-failures: [wrong_shop, not_allowed]

  /api/sync/handover:
    post:
      operationId: handOver
      tags: [Sync]
      summary: Hand over the unsent changes of a device that was signed out
      description: >-
        The one call left to a sign-in that gets `hand_over`. Whatever the book lacks is held for the owner. A repeat is
        harmless. The device erases its copy only on a reply that has its own nonce and `erase`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/HandoverRequest' }
            example: { nonce: k3v9, shopId: 3d8b5f27-a061-4e9c-b2d4-19f7c0a8e63f, mutations: [], last: true }
      responses:
        '200':
          description: What the server now has in its keeping.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/HandoverReply' }
      x-failures: [wrong_shop, not_allowed]

  /api/sync/nudge:
    get:
      operationId: awaitChange
      tags: [Sync]
      summary: Wait for the book to change
      description: >-
        It answers as soon as the shop's head is not the one given, or the caller's role, name or sign-in changes, and else after
        22 to 25 seconds. It carries no data.
      parameters:
        - { name: version, in: query, required: true, schema: { type: integer }, example: 42 }
        - { name: stamp, in: query, required: true, schema: { type: string }, example: 9f2c41d07ab3e865 }
      responses:
        '200':
          description: Whether there is something to fetch.
          content:
            application/json:
              schema:
                type: object
                required: [changed]
                properties:
                  changed: { type: boolean }
      x-failures: [bad_value]

components:
  schemas:
    Kind:
      type: string
      description: A kind of row.
    FieldValue:
      type: [string, integer, boolean]
    IdOrNone:
      type: string
      description: A UUID, or `""`.
      pattern: '^([0-9a-f-]{36})?$'
    DateOrNone:
      type: string
      description: A date, or `""`.
      pattern: '^([0-9]{4}-[0-9]{2}-[0-9]{2})?$'
    Head:
      type: [object, 'null']
      description: One version of a shop. A restored database counts through the same numbers again, but with other stamps.
      required: [version, stamp]
      properties:
        version: { type: integer }
        stamp: { type: string }
    Cursor:
      type: [object, 'null']
      description: How much of the book a device holds. The server writes it, and the device hands it back untouched.
      additionalProperties: true
      required: [version, kinds]
      properties:
        version: { type: integer }
        kinds: { type: array, items: { type: string } }
    SyncRequest:
      type: object
      required: [protocol, shopId]
      properties:
        protocol: { type: integer, const: 1 }
        nonce: { type: string, description: 'Up to 64 bytes. The reply repeats it, which shows that it is live.' }
        shopId: { $ref: '#/components/schemas/Id', description: The shop that this copy belongs to. }
        seen:
          { $ref: '#/components/schemas/Head', description: 'The `head` of the last reply that was stored, or null.' }
        cursor:
          { $ref: '#/components/schemas/Cursor', description: 'The `cursor` of that reply, or null for a first sync.' }
        kinds:
          type: array
          description: The kinds of row wanted. One that the cursor does not cover is sent from the start.
          maxItems: 64
          items: { type: string }
        pageSize:
          type: integer
          description: About how many rows a reply may hold. Only the entries of a first sync come in pages above 2,500.
          minimum: 1
          maximum: 20000
          default: 2500
        mutations: { type: array, maxItems: 500, items: { $ref: '#/components/schemas/Mutation' } }
        held:
          type: array
          description: The ids of the device's mutations that are held, to hear which have been decided.
          maxItems: 10000
          items: { type: string }
        offer: &offer
          type: object
          description: >-
            Up to 1,000 of the device's own rows, for a server that has lost them. Nothing is pushed or pulled beside it.
          properties:
            moved: { type: boolean, description: They come from an earlier account. For the owner alone. }
            <<: &rows
              profile: { type: array, items: { $ref: '#/components/schemas/ProfileRow' } }
              customer: { type: array, items: { $ref: '#/components/schemas/CustomerRow' } }
              invoice: { type: array, items: { $ref: '#/components/schemas/InvoiceRow' } }
              purchase: { type: array, items: { $ref: '#/components/schemas/PurchaseRow' } }
              entry: { type: array, items: { $ref: '#/components/schemas/EntryRow' } }
              item: { type: array, items: { $ref: '#/components/schemas/ItemRow' } }
              cheque: { type: array, items: { $ref: '#/components/schemas/ChequeRow' } }
              remark: { type: array, items: { $ref: '#/components/schemas/RemarkRow' } }
              report: { type: array, items: { $ref: '#/components/schemas/ReportRow' } }
              stockCount: { type: array, items: { $ref: '#/components/schemas/StockCountRow' } }
              standingOrder: { type: array, items: { $ref: '#/components/schemas/StandingOrderRow' } }
              orderChange: { type: array, items: { $ref: '#/components/schemas/OrderChangeRow' } }
              attachment: { type: array, items: { $ref: '#/components/schemas/AttachmentRow' } }
        checksums: { type: integer, description: 'To ask for checksums, the version of their field lists, 1 or 2.' }
    Mutation:
      type: object
      required: [id, name, v, args]
      properties:
        id:
          {
            $ref: '#/components/schemas/Id',
            description: 'A repeat gets the first outcome, and the same id with other content is refused.',
          }
        name:
          type: string
          enum:
            [
              customer.add,
              customer.edit,
              item.add,
              item.edit,
              entry.add,
              entry.edit,
              entry.delete,
              entry.restore,
              cheque.add,
              cheque.edit,
              invoice.add,
              invoice.cancel,
              purchase.add,
              purchase.cancel,
              remark.edit,
              report.add,
              report.delete,
              stockCount.add,
              stockCount.delete,
              standingOrder.add,
              standingOrder.edit,
              orderChange.add,
              orderChange.edit,
              orderChange.delete,
              attachment.add,
              attachment.delete,
              profile.edit,
            ]
        v: { type: integer, description: The version of the mutation., const: 1 }
        at: { $ref: '#/components/schemas/Instant', description: When it was typed. It decides no conflict. }
        args:
          type: object
          properties:
            id: { $ref: '#/components/schemas/Id', description: The row's. `profile.edit` has none. }
            fields: { type: object, description: "For an add, the row's fields. For an edit, only those that changed." }
            seen:
              type: object
              description: >-
                Optional. For an edit, what the device saw in each field that it changes; for `entry.delete`, in every field.
                A value that has changed since is not replaced, and the receipt is `edit_conflict`.
            base:
              $ref: '#/components/schemas/IdOrNone'
              description: For `entry.restore`, and `entry.edit` with no `seen`, the last change that the device saw on the entry, or `""`.
            undoes:
              type: array
              items: { $ref: '#/components/schemas/Instant' }
              description: For an `entry.edit` that is the Undo of a delivery's marks, when each of them was typed.
            reason: { $ref: '#/components/schemas/Reason', description: For `entry.delete` and a cancellation. }
    SyncReply:
      type: object
      required: [protocol, nonce, shopId, serverTime]
      properties:
        protocol: { type: integer, const: 1 }
        nonce: { type: string }
        shopId: { $ref: '#/components/schemas/Id' }
        serverTime: { $ref: '#/components/schemas/Instant' }
        rewound:
          type: boolean
          description: The server never had `seen`, so it was restored from an older dump. Nothing below is then sent.
        head: { $ref: '#/components/schemas/Head' }
        receipts:
          {
            type: array,
            description: 'One for each mutation, in order.',
            items: { $ref: '#/components/schemas/Receipt' },
          }
        decided:
          type: array
          description: A receipt for each of the request's `held` that no longer waits.
          items: { $ref: '#/components/schemas/Receipt' }
        member:
          type: object
          description: Whose sign-in this is, as things now stand. It comes with a reply that is `rewound` too.
          required: [id, name, role]
          properties:
            id: { $ref: '#/components/schemas/Id' }
            name: { type: string }
            role: { type: string, enum: [owner, manager, helper, viewer] }
        heldCount:
          { type: integer, description: 'For the owner, beside `cursor`: how many changes are held at `head`.' }
        notTaken: &notTaken
          type: array
          description: For an offer, the rows, or changes in them, that could not be taken.
          items:
            type: object
            required: [kind, id, code]
            properties:
              kind: { type: string }
              id: { type: string }
              code: { $ref: '#/components/schemas/RefusalCode' }
              changeId: { $ref: '#/components/schemas/Id' }
        rows:
          type: object
          description: By kind, leaving out those with none. An entry never arrives before its customer.
          properties: *rows
        columns:
          type: object
          description: By kind, more rows, written field by field. Entries come this way when there are five or more.
          additionalProperties: { $ref: '#/components/schemas/Columns' }
        cursor: { $ref: '#/components/schemas/Cursor' }
        atHead:
          { type: boolean, description: 'Every change up to `head` has been sent, but for what `filling` still owes.' }
        filling:
          type: object
          description: In rows, while older ones are still to come.
          required: [done, total]
          properties:
            done: { type: integer }
            total: { type: integer }
        balances:
          type: array
          description: While `filling`, on a reply that is `atHead`. The first has them all, and later ones those that changed.
          items: { $ref: '#/components/schemas/BalanceRow' }
        checksums:
          type: object
          description: By kind, as `COUNT:HEX`, if they were asked for and nothing is left to send.
          additionalProperties: { type: string }
    HandoverRequest:
      type: object
      required: [nonce, shopId, mutations, last]
      properties:
        nonce: { type: string, description: Up to 64 bytes. }
        shopId: { $ref: '#/components/schemas/Id' }
        seen:
          $ref: '#/components/schemas/Head'
          description: As in an exchange. After `rewound`, it begins again from null.
        mutations: { type: array, maxItems: 500, items: { $ref: '#/components/schemas/Mutation' } }
        offer: *offer
        last: { type: boolean, description: 'The device has nothing more, and all that it sent before was received.' }
    HandoverReply:
      type: object
      required: [nonce, shopId, received, erase]
      properties:
        nonce: { type: string }
        shopId: { $ref: '#/components/schemas/Id' }
        rewound:
          type: boolean
          description: The server never had `seen`, and took nothing. The device must hand over its rows too.
        head: { $ref: '#/components/schemas/Head', description: The next request's `seen`. }
        received:
          type: array
          description: The mutations that are in the book, held or declined. One is left out while the member is at their bound.
          items: { type: string }
        notTaken: *notTaken
        erase: { type: boolean, description: 'The request was `last`, and nothing of it met the bound.' }
    Columns:
      type: object
      required: [count, fields]
      properties:
        count: { type: integer, description: How many rows. }
        fields:
          type: object
          description: By the name of the row's field.
          additionalProperties:
            type: object
            description: >-
              It has one list: `values`, `ids` or `instants`. A row takes the item that `picks` names for it, or else the
              only item, or else the item at its own place.
            properties:
              values:
                type: array
                description: Null stands for a row that lacks the field.
                items: { type: [string, number, boolean, array, object, 'null'] }
              ids: { type: string, description: 'UUIDs of sixteen bytes each, end to end, in base64.' }
              instants:
                type: array
                description: Milliseconds since the one before, and for the first since 1970.
                items: { type: integer }
              picks:
                { type: array, description: 'For each row, a place in the list, from 0.', items: { type: integer } }
    Receipt:
      type: object
      required: [id, outcome]
      properties:
        id: { type: string }
        outcome:
          type: string
          description: >-
            `applied` and `refused` are final. `later` means that what it needs is missing, so send it again. `held` waits
            for the owner. `unknown` comes only in `decided`: the server has lost it, so send it again.
          enum: [applied, refused, later, held, unknown]
        code: { $ref: '#/components/schemas/RefusalCode' }
        field: { type: string }
    RefusalCode:
      type: string
      description: Why the book did not take a change or a row.
      enum:
        [
          bad_request,
          bad_id,
          bad_value,
          bad_text,
          too_long,
          bad_amount,
          bad_date,
          bad_email,
          bad_gstin,
          bad_udyam,
          bad_upi,
          bad_ifsc,
          bad_bank_account,
          bad_credit_days,
          bad_due_date,
          item_repeated,
          no_such_rate,
          bad_cheque_number,
          cheque_not_found,
          entry_of_cheque,
          bad_template,
          bad_history,
          history_full,
          entry_incomplete,
          customer_name_required,
          business_name_required,
          name_required,
          reason_required,
          bad_state,
          bad_lines,
          item_name_required,
          bad_quantity,
          bad_price,
          bad_rate,
          bad_discount,
          bad_hsn,
          bad_barcode,
          barcode_rounded,
          item_not_found,
          bad_total,
          bad_payment,
          bad_number,
          wrong_sums,
          invoice_reason_required,
          remark_not_found,
          standing_order_not_found,
          order_change_not_found,
          bad_delivery_quantity,
          bad_delivery_rate,
          bad_weekdays,
          ends_before_start,
          entry_of_delivery,
          report_not_found,
          stock_count_not_found,
          attachment_not_found,
          invoice_not_found,
          customer_not_found,
          entry_not_found,
          entry_of_invoice,
          purchase_not_found,
          entry_of_purchase,
          supplier_required,
          bill_number_required,
          total_differs,
          id_clash,
          mutation_reused,
          edit_conflict,
          entry_deleted,
          merge_kinds_differ,
          unknown_mutation,
          waiting_on_earlier,
          name_taken,
          held,
          held_full,
          declined,
        ]
    BalanceRow:
      type: object
      required: [customerId, givenPaise, receivedPaise, entries, lastPayment, lastActivity]
      properties:
        customerId: { $ref: '#/components/schemas/IdOrNone', description: '`""` for the entries with no customer.' }
        givenPaise: { type: integer }
        receivedPaise: { type: integer }
        entries: { type: integer, description: Those not deleted. }
        lastPayment:
          { type: string, description: 'The `date` and `createdAt` of the latest receipt, joined by a space.' }
        lastActivity: { type: string, description: The latest `createdAt`. }
        hasTerms:
          type: boolean
          description: Only where true. They have a standing order or an invoice with a due date, so a reminder may ask for less.
    ItemRow:
      type: object
      description: One of the shop's goods.
      required:
        [
          id,
          name,
          unit,
          salePricePaise,
          priceIncludesTax,
          costPricePaise,
          hsn,
          rateBp,
          barcode,
          lowStockMilli,
          archived,
          createdAt,
          createdBy,
        ]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        name: { $ref: '#/components/schemas/Name' }
        unit: { type: string, maxLength: 12 }
        salePricePaise: { type: integer }
        priceIncludesTax: { type: boolean }
        costPricePaise: { type: integer, description: 'Less any tax that the shop claims back. 0 is not known.' }
        hsn: { type: string }
        rateBp: { type: integer, description: In hundredths of a percent. }
        barcode: { type: string, maxLength: 48 }
        lowStockMilli: { type: integer, description: In thousandths. 0 is no such level. }
        archived: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued: { type: boolean, description: 'Only in an offer, as for a report.' }
    RemarkRow:
      type: object
      description: An agreement or a question, from whoever held a customer's link. Only `answer` and `handled` can change.
      required:
        [
          id,
          customerId,
          purpose,
          entryId,
          date,
          seenPaise,
          note,
          upTo,
          aheadIds,
          fingerprint,
          answer,
          handled,
          createdAt,
          createdBy,
        ]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        customerId: { $ref: '#/components/schemas/Id' }
        purpose: { type: string, enum: [agreement, question] }
        entryId: { $ref: '#/components/schemas/IdOrNone', description: The entry that a question is about. }
        date: { $ref: '#/components/schemas/Date', description: "The page's date, or the questioned entry's." }
        seenPaise: { type: integer, description: "What the page said was due, or the questioned entry's amount." }
        note: { type: string, description: The customer's message., maxLength: 300 }
        upTo: { type: string, description: An agreement is about the entries typed up to this instant. }
        aheadIds:
          { type: string, description: 'And about these, with spaces between, which a fast clock put after it.' }
        fingerprint: { type: string, description: 'How those entries stood, as `COUNT:HEX`.' }
        answer: { type: string, maxLength: 300 }
        handled: { type: boolean, description: The shop has dealt with it. }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { type: string, description: Empty. }
        history: { $ref: '#/components/schemas/History' }
        continued:
          type: boolean
          description: Only in an offer. The row's earlier changes were offered before, and `history` has the next ones.
    StockCountRow:
      type: object
      description: How much of an item was on the shelf.
      required: [id, itemId, date, quantityMilli, unitCostPaise, cause, note, deleted, createdAt, createdBy]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        itemId: { $ref: '#/components/schemas/Id' }
        date:
          { $ref: '#/components/schemas/DateOrNone', description: An opening stock with none comes before every bill. }
        quantityMilli: { type: integer, description: In thousandths. }
        unitCostPaise: { type: integer, description: 'What one cost, from now on. With 0 the cost stays as it was.' }
        cause: { type: string, enum: [opening, counted, damaged, expired, used] }
        note: { $ref: '#/components/schemas/Note' }
        deleted: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued: { type: boolean, description: 'Only in an offer, as for a report.' }
    ReportRow:
      type: object
      description: A day's close, or a saved custom report.
      required: [id, purpose, date, countedPaise, expectedPaise, note, name, query, deleted, createdAt, createdBy]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        purpose: { type: string, enum: [dayClose, custom] }
        date: { $ref: '#/components/schemas/DateOrNone' }
        countedPaise: { type: integer }
        expectedPaise: { type: integer }
        note: { $ref: '#/components/schemas/Note' }
        name: { $ref: '#/components/schemas/Name' }
        query: { type: string, description: Only the app reads it., maxLength: 4000 }
        deleted: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued:
          type: boolean
          description: Only in an offer. The row's earlier changes were offered before, and `history` has the next ones.
    StandingOrderRow:
      type: object
      description: What a customer gets again and again.
      required:
        [
          id,
          customerId,
          name,
          unit,
          quantityMilli,
          ratePaise,
          startDate,
          endDate,
          repeat,
          weekdays,
          dayOfMonth,
          place,
          archived,
          createdAt,
          createdBy,
        ]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        customerId: { $ref: '#/components/schemas/Id' }
        name: { $ref: '#/components/schemas/Name' }
        unit: { type: string, maxLength: 12 }
        quantityMilli: { type: integer, description: 'In thousandths, until an `orderChange` gives another.' }
        ratePaise: { type: integer, description: 'For one unit, until an `orderChange` gives another.' }
        startDate: { $ref: '#/components/schemas/Date' }
        endDate: { $ref: '#/components/schemas/DateOrNone' }
        repeat: { type: string, enum: [weekly, alternate, monthly] }
        weekdays: { type: string, description: 'Digits in order, where 1 is Monday.' }
        dayOfMonth: { type: integer, minimum: 1, maximum: 31 }
        place: { type: integer, description: 'On the route, or 0 for none.' }
        archived: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued: { type: boolean, description: 'Only in an offer, as for a report.' }
    OrderChangeRow:
      type: object
      description: A pause in a standing order, or its rate or usual quantity from a date.
      required: [id, standingOrderId, purpose, startDate, endDate, deleted, createdAt, createdBy]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        standingOrderId: { $ref: '#/components/schemas/Id' }
        purpose: { type: string, enum: [pause, rate, quantity] }
        startDate: { $ref: '#/components/schemas/Date' }
        endDate: { $ref: '#/components/schemas/DateOrNone', description: "A pause's last day." }
        ratePaise: { type: integer }
        quantityMilli: { type: integer }
        deleted: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued: { type: boolean, description: 'Only in an offer, as for a report.' }
    ContentType:
      type: string
      enum: [image/jpeg, image/png, image/webp, application/pdf]
    Sha256:
      type: string
      description: The SHA-256 of a file's bytes, in lower-case hex.
      pattern: '^[0-9a-f]{64}$'
    AttachmentRow:
      type: object
      description: A photo or PDF, on either an entry or an invoice. Its bytes travel apart, by `/api/files`.
      required: [id, entryId, invoiceId, sha256, contentType, size, name, deleted, createdAt, createdBy]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        entryId: { $ref: '#/components/schemas/IdOrNone' }
        invoiceId: { $ref: '#/components/schemas/IdOrNone' }
        sha256: { $ref: '#/components/schemas/Sha256' }
        contentType: { $ref: '#/components/schemas/ContentType' }
        size: { type: integer, description: In bytes., minimum: 1, maximum: 10485760 }
        name: { $ref: '#/components/schemas/Name' }
        deleted: { type: boolean }
        createdAt: { $ref: '#/components/schemas/Instant' }
        createdBy: { $ref: '#/components/schemas/Name' }
        history: { $ref: '#/components/schemas/History' }
        continued: { type: boolean, description: 'Only in an offer, as for a report.' }
    History:
      type: array
      description: A row's changes since it was made, oldest first. A row with none has no history.
      items:
        type: object
        required: [id, op, by, at]
        properties:
          id: { $ref: '#/components/schemas/Id', description: The mutation's. }
          op:
            type: string
            description: >-
              An invoice's cancellation is a `delete`. `revive` is an archived customer getting an entry. `repeat` is an equal
              mark of a delivery, and `withdraw` an Undo that left another mark standing.
            enum: [edit, delete, restore, revive, repeat, withdraw]
          by: { type: string }
          at: { $ref: '#/components/schemas/Instant' }
          why: { type: string }
          cause: { type: string, enum: [import-undone, cheque-held, cheque-cleared, cheque-bounced, cheque-cancelled] }
          old: { type: object, description: The earlier value of each field that changed. }
          lost: { type: object, description: 'What it wanted, where it lost in a merge and changed nothing.' }
          undoes:
            type: array
            items: { $ref: '#/components/schemas/Instant' }
            description: When each mark of a delivery that it took back was typed.
