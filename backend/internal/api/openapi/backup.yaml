paths:
  /api/backup/backup:
    get:
      operationId: downloadBackup
      tags: [Backup]
      summary: Download the whole book
      description: The file is made whole before any of it is sent, so a large book is silent at first.
      responses:
        '200':
          description: One state of the book, with histories and deleted rows, as a CSV file that a spreadsheet reads.
          headers:
            Content-Disposition:
              required: true
              schema: { type: string, const: 'attachment; filename="backup.csv"' }
          content: { text/csv: {} }
      x-failures: [too_large, no_room]

  /api/backup/restore:
    post:
      operationId: restoreBackup
      tags: [Backup]
      summary: Merge a backup into the book
      description: It takes all of the file or none, and keeps every id and `createdAt`. The book's own values stand, and only a shop with no entries takes the file's profile.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [backupFile]
              properties:
                backupFile: { type: string, format: binary }
                dryRun: { $ref: '#/components/schemas/DryRun' }
      responses:
        '200':
          description: What was done, or would be.
          content:
            application/json:
              schema:
                type: object
                required: [message, dryRun, counts, differences, newCustomers, closedDays, backup]
                properties:
                  message: { type: string }
                  dryRun: { type: boolean }
                  counts: { $ref: '#/components/schemas/RestoreCountsByKind' }
                  differences:
                    type: array
                    description: The rows on which the book and the file disagree, up to 1,000.
                    items: { $ref: '#/components/schemas/RestoreDifference' }
                  closedDays: { $ref: '#/components/schemas/ClosedDays' }
                  newCustomers:
                    type: array
                    description: Those whom only the file has, apart from merged ones. Any of them may be in the book under another id.
                    items:
                      type: object
                      required: [id, name, phone, kind]
                      properties:
                        id: { $ref: '#/components/schemas/Id' }
                        name: { type: string }
                        phone: { type: string }
                        kind: { type: string, enum: [customer, supplier] }
                  backup: { $ref: '#/components/schemas/BackupSummary' }
      x-failures:
        - backup_required
        - bad_value
        - no_room
        - not_a_backup
        - backup_workbook
        - backup_cut
        - backup_changed
        - backup_letters_lost
        - backup_column_missing
        - backup_rows_differ
        - backup_newer
        - backup_bad_row

components:
  schemas:
    DryRun:
      type: boolean
      description: Only tell what would be done. It may be given in the query instead.
      default: false
    RestoreCountsByKind:
      type: object
      description: By kind of row.
    RestoreCounts:
      type: object
      required: [added, updated, unchanged, conflicts]
      properties:
        added: { type: integer }
        updated: { type: integer }
        unchanged: { type: integer, description: 'In the book already, as the file has them or newer.' }
        conflicts: { type: integer, description: Changed differently in the book and the file. The book's way stands. }
    RestoreDifference:
      type: object
      required: [kind, id, name, date, amountPaise, replaced, fields]
      properties:
        kind: { $ref: '#/components/schemas/Kind' }
        id: { $ref: '#/components/schemas/IdOrNone' }
        name: { type: string, description: What the file's row has under Name. }
        date: { $ref: '#/components/schemas/DateOrNone', description: 'For an entry, in the file.' }
        amountPaise: { type: integer, description: 'For an entry, in the file.' }
        replaced:
          type: boolean
          description: The file's values are taken, which happens only to the profile of a shop with no entries.
        fields:
          type: array
          description: Empty where the book has another record under the same id.
          items:
            type: object
            required: [field, book, backup]
            properties:
              field: { type: string, description: As sync names it. }
              book: { $ref: '#/components/schemas/FieldValue' }
              backup: { $ref: '#/components/schemas/FieldValue' }
    BackupSummary:
      type: object
      required: [businessName, madeAt, given, received, device]
      properties:
        businessName: { type: string }
        madeAt: { $ref: '#/components/schemas/Instant' }
        given: { $ref: '#/components/schemas/Rupees' }
        received: { $ref: '#/components/schemas/Rupees' }
        device:
          type: [object, 'null']
          description: Null unless a device made the file from its own copy.
          required: [partial, unsent, leftOut]
          properties:
            partial: { type: boolean, description: 'Its first sync had not ended, so older entries are missing.' }
            unsent: { type: integer, description: Changes in the file that the server had not confirmed. }
            leftOut: { type: integer, description: Changes that the file lacks because the server had refused them. }
    BackupFault:
      type: object
      properties:
        row: { type: integer, description: 'Counted as a spreadsheet does, with the header.' }
        name: { type: string, description: What that row has under Name. }
        column: { type: string }
        cause: { $ref: '#/components/schemas/RefusalCode' }
