paths:
  /api/import:
    post:
      operationId: importFile
      tags: [Import]
      summary: Import a CSV, Excel or vCard file
      description: |
        It takes all of the file or none, and the same rows again add nothing.

        What a file leaves in doubt about money is asked, never guessed: the reply is 422 `import_unclear`, whose `message`
        is the first question and whose `details` has one for each cause, up to 50. Send the file again with the answers in
        `mapping`.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string, format: binary }
                dryRun: { $ref: '#/components/schemas/DryRun' }
                mapping: { $ref: '#/components/schemas/ImportMapping' }
            encoding:
              mapping: { contentType: application/json }
      responses:
        '200':
          description: What was done, or would be.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/ImportReport' }
      x-failures: [import_required, bad_value, plan_limit, import_unclear, no_room]

  /api/import/progress:
    get:
      operationId: showImportProgress
      tags: [Import]
      summary: Ask how far an import has come
      responses:
        '200':
          description: In rows.
          content:
            application/json:
              schema:
                type: object
                required: [progress]
                properties:
                  progress:
                    type: [object, 'null']
                    description: Null if no import of the shop's is known to be under way.
                    required: [step, done, total]
                    properties:
                      step: { type: string, enum: [reading, posting] }
                      done: { type: integer }
                      total: { type: integer }

  /api/imports:
    get:
      operationId: listImports
      tags: [Import]
      summary: List the imports
      responses:
        '200':
          description: Newest first.
          content:
            application/json:
              schema: { type: array, items: { $ref: '#/components/schemas/Import' } }

  /api/imports/{id}/undo:
    get:
      operationId: previewUndo
      tags: [Import]
      summary: Ask what undoing an import would do
      parameters:
        - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      responses:
        '200':
          description: Nothing is changed.
          content:
            application/json:
              schema:
                type: object
                required: [entriesDeleted, entriesLeft, entriesShared, closedDays]
                properties:
                  entriesDeleted: { type: integer }
                  entriesLeft: { type: integer }
                  entriesShared: { type: integer }
                  closedDays: { $ref: '#/components/schemas/ClosedDays' }
      x-failures: [not_found]
    post:
      operationId: undoImport
      tags: [Import]
      summary: Undo an import
      description: >-
        It deletes the import's entries that nobody has touched since and no later import has too, and archives the
        customers whom it brought and who are left with none. A repeat changes nothing.
      parameters:
        - { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }
      responses:
        '200':
          description: What this call did.
          content:
            application/json:
              schema:
                type: object
                required: [entriesDeleted, entriesLeft, entriesShared, customersArchived, closedDays]
                properties:
                  entriesDeleted: { type: integer }
                  entriesLeft: { type: integer, description: Those changed or deleted since the import. }
                  entriesShared: { type: integer, description: Those that stay because a later import has them too. }
                  customersArchived: { type: integer }
                  closedDays: { $ref: '#/components/schemas/ClosedDays' }
      x-failures: [not_found]

components:
  schemas:
    Import:
      type: object
      required: [id, fileName, entries, customers, createdAt, undone]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        fileName: { type: string }
        entries: { type: integer }
        customers: { type: integer }
        createdAt: { $ref: '#/components/schemas/Instant' }
        undone: { type: boolean }
    ClosedDays:
      type: array
      description: The days that the shop has closed, and whose cash changes, oldest first. A later count also closes a day.
      items:
        type: object
        required: [date, change, countedOn]
        properties:
          date: { $ref: '#/components/schemas/Date' }
          change: { $ref: '#/components/schemas/Rupees', description: Above zero the book has more cash for the day. }
          countedOn: { $ref: '#/components/schemas/Date', description: The first count on that day or after it. }
    ColumnRole:
      type: string
      enum:
        [
          date,
          name,
          phone,
          email,
          address,
          kind,
          note,
          reference,
          category,
          mode,
          given,
          received,
          type,
          amount,
          status,
          day,
          paid,
          unpaid,
          opening,
          balance,
          toCollect,
          toPay,
          total,
          part,
          paise,
          rate,
          taxRate,
          ignore,
        ]
    ImportMapping:
      type: object
      description: Unlike elsewhere, an unknown field here is refused.
      properties:
        columns:
          type: object
          description: Roles that replace the guessed ones, by the column's place from 0.
          additionalProperties: { $ref: '#/components/schemas/ColumnRole' }
        answers:
          type: object
          description: >-
            By a question's `id`, or by its `kind` for all of that kind. An answer is the `value` of a choice or, where
            `typed` is true, `text:` and the right value. A choice holds for every row with the question's cause, and a typed
            value for its own row. The answer `each`, by kind, asks about those rows one by one.
          additionalProperties: { type: string }
      examples:
        - columns: { '2': received, '3': given }
          answers: { 'badDate::3:0': 'text:28/02/2026', balanceDiffers: keep }
    ImportLayout:
      type: object
      required: [kind, headerRow, columns]
      properties:
        kind:
          type: string
          description: A `ledger` is of one party. It is `""` until known.
          enum: ['', entries, ledger, cashBook, balances, contacts]
        name:
          type: string
          description: Of a layout that is known by name.
          enum: [tallyLedger, tallyDayBook, tallyRegister, vyaparParties, vyaparSales, phonePe, paytm, bank]
        sheet: { type: string }
        headerRow: { type: integer }
        columns:
          type: array
          items:
            type: object
            required: [index, heading, role, samples]
            properties:
              index: { type: integer }
              heading: { type: string }
              role: { $ref: '#/components/schemas/ColumnRole' }
              samples: { type: array, items: { type: string } }
    ImportOutcome:
      type: object
      description: What an answer comes to, for all the rows that have the question's cause.
      properties:
        adds:
          type: object
          description: The entries that it makes.
          required: [given, received]
          properties:
            given: { $ref: '#/components/schemas/Rupees' }
            received: { $ref: '#/components/schemas/Rupees' }
        leaves:
          type: object
          description: The balances that it ends with.
          required: [toCollect, toPay]
          properties:
            toCollect: { $ref: '#/components/schemas/Rupees' }
            toPay: { $ref: '#/components/schemas/Rupees' }
            each:
              type: array
              description: One by one, where it keeps people of one name apart. Below zero is to pay.
              items: { $ref: '#/components/schemas/Rupees' }
        about:
          $ref: '#/components/schemas/Rupees'
          description: The sum of the amounts, in place of the other two where those depend on later questions.
    ImportQuestion:
      type: object
      description: One with no choices that is not `typed` needs another file, or other `columns`.
      required: [id, kind, message, count, choices]
      properties:
        id: { type: string }
        kind: { type: string, description: 'Such as `direction`, `dateOrder`, `badDate` or `balanceDiffers`.' }
        message: { type: string, description: 'The question, and what each answer comes to, in English.' }
        count:
          {
            type: integer,
            description: The rows or customers that have its cause. The other fields are the first one's.,
          }
        divisible: { type: boolean, description: 'The answer `each`, by kind, would ask about them one by one.' }
        sheet: { type: string }
        row: { type: integer }
        column: { type: string }
        value: { type: string }
        other: { type: string, description: 'A second value, which disagrees with the first.' }
        name: { type: string }
        inFile: { $ref: '#/components/schemas/Rupees', description: A figure that the file states. }
        found: { $ref: '#/components/schemas/Rupees', description: The one that it was compared with. }
        choices:
          type: array
          items:
            type: object
            required: [value]
            properties:
              value: { type: string }
              label: { type: string }
              adds: { $ref: '#/components/schemas/ImportOutcome/properties/adds' }
              leaves: { $ref: '#/components/schemas/ImportOutcome/properties/leaves' }
              about: { $ref: '#/components/schemas/ImportOutcome/properties/about' }
        ifTyped: { $ref: '#/components/schemas/ImportOutcome', description: Of a typed date or name. }
        typed: { type: boolean }
        answer: { type: string, description: 'The one given, or what was assumed.' }
      examples:
        - id: 'badDate::3:0'
          kind: badDate
          message: 'Row 3: "31/02/2026" under "Date" is not a real date between 1990 and 2100.'
          count: 1
          row: 3
          column: Date
          value: 31/02/2026
          choices: [{ value: skip, adds: { given: 0, received: 0 } }]
          typed: true
    ImportRefusal:
      type: object
      required: [questions]
      properties:
        layout: { $ref: '#/components/schemas/ImportLayout' }
        questions:
          { type: array, description: The open ones first., items: { $ref: '#/components/schemas/ImportQuestion' } }
    ImportReport:
      type: object
      required:
        [
          message,
          dryRun,
          id,
          layout,
          entriesAdded,
          entriesKnown,
          customersAdded,
          balances,
          closedDays,
          sample,
          questions,
          notices,
          proofs,
        ]
      properties:
        message: { type: string }
        dryRun: { type: boolean }
        id:
          type: [string, 'null']
          format: uuid
          description: For undoing it. Null in a dry run, or if nothing changed.
        layout: { $ref: '#/components/schemas/ImportLayout' }
        entriesAdded: { type: integer }
        entriesKnown: { type: integer, description: Those that the book already has. }
        customersAdded: { type: integer }
        balances:
          type: array
          description: One for each customer in the file.
          items:
            type: object
            required: [customerId, name, phone, kind, isNew, entriesAdded, balanceBefore, balanceDue]
            properties:
              customerId: { type: [string, 'null'], format: uuid, description: Null for the entries with no customer. }
              name: { type: string }
              phone: { type: string }
              kind: { type: string, enum: ['', customer, supplier] }
              isNew: { type: boolean }
              entriesAdded: { type: integer }
              balanceBefore: { $ref: '#/components/schemas/Rupees' }
              balanceDue: { $ref: '#/components/schemas/Rupees' }
        closedDays: { $ref: '#/components/schemas/ClosedDays' }
        sample:
          type: array
          description: The first ten new entries, as they were understood.
          items:
            type: object
            required: [row, date, name, type, amount, note]
            properties:
              row: { type: integer }
              date: { $ref: '#/components/schemas/Date' }
              name: { type: string }
              type: { $ref: '#/components/schemas/EntryType' }
              amount: { $ref: '#/components/schemas/Rupees' }
              note: { type: string }
        questions:
          {
            type: array,
            description: Those that were answered or assumed.,
            items: { $ref: '#/components/schemas/ImportQuestion' },
          }
        notices:
          type: array
          description: What was odd, but no reason to stop.
          items:
            type: object
            required: [kind, count, row]
            properties:
              kind: { type: string, description: 'Such as `noDate`, `noAmount` or `futureDate`.' }
              count: { type: integer }
              sheet: { type: string }
              row: { type: integer, description: The first. }
        proofs:
          type: array
          description: The figures that the file states, as its rows bore them out. Empty if it states none.
          items:
            type: object
            required: [kind, agreed, differed]
            properties:
              kind: { type: string, enum: [closing, total, running] }
              agreed: { type: integer }
              differed: { type: integer, description: Those that the owner said to pass over. }
