import TransitBase
import TransitModel
import TransitStore

/// Another tracker's tasks, made ready to be added. Nothing is written until `carryOut`.
package struct Import {
  package private(set) var tasks: [Task] = []
  package private(set) var newProjects: [Project] = []
  /// How many records an earlier import brought already.
  package private(set) var presentCount = 0
  package private(set) var repaired: [ImportNote] = []
  package private(set) var refused: [ImportNote]
  package private(set) var remarks: [String]
  package private(set) var survey = ImportSurvey()
  /// Nil unless it was asked for.
  package private(set) var update: ImportUpdate?
  package let format: ImportFormat
  private let environment: Environment

  package init(_ request: ImportRequest, into snapshot: Snapshot) throws {
    let workspace = snapshot.workspace
    let source = try Source(request)
    format = source.format
    environment = workspace.environment
    refused = source.refused
    remarks = source.remarks
    let rules = Translation.Rules(
      dialect: format.dialect, words: ForeignWords(of: format.dialect, mapped: request.statuses),
      zone: workspace.environment.zone,
      dateOrder: try request.dateOrder ?? provenDateOrder(in: source.records))
    var translations = translate(source.records, by: rules)
    if translations.isEmpty, let first = refused.first {
      throw TransitError(
        .invalidInput, "No record could be imported; \(first.record): \(first.text)",
        remedy: "Check that the input is in the format \(format.rawValue).")
    }
    remarks += survey.remarks(on: request)
    let projects = snapshot.projects
    let present = try snapshot.tasks().keyed(by: \.uuid)
    let earlier = try EarlierImports(in: snapshot, readsHistory: request.updates)
    let recognition = Recognition(
      of: translations, from: source, among: present, earlier: earlier, projects: projects)
    recognition.apply(to: &translations)
    remarks += recognition.remarks
    RecordLinks(
      among: translations, earlier: format.dialect.hasUniqueIDs ? earlier.tasks : [], format: format
    )
    .link(&translations)
    presentCount = translations.count { present[$0.task.uuid] != nil }
    var placement = ProjectPlacement(
      chosen: request.project, sourceName: source.name, in: workspace, catalog: projects)
    // The oldest gets the lowest number, and our own tasks stay in their order.
    for var translation in translations.sorted(by: {
      ($0.task.number?.value ?? .max, $0.task.created) < ($1.task.number?.value ?? .max, $1.task.created)
    })
    where present[translation.task.uuid] == nil {
      try placement.place(&translation)
      // Our own export comes back just as it was.
      if translation.record.identity == nil {
        let revision = ComparedTask(translation.task, inProjectNamed: translation.projectName).revision
        let base = ImportBase(
          source: recognition.source, fingerprint: translation.fingerprint, revision: revision)
        translation.task.metadata[Metadata.importedBase] = base.text
      }
      tasks.append(translation.task)
      repaired += translation.notes
    }
    if request.updates {
      update = try ImportUpdate(
        from: translations, of: recognition.source, earlier: earlier, in: snapshot, placement: &placement)
    }
    newProjects = placement.created
  }

  package mutating func carryOut(with writer: Writer) throws {
    var subject = "Import \(tasks.count.counting("task")) from \(format.rawValue)"
    var addition = BulkAddition(with: writer)
    if let update, !update.uuids.isEmpty {
      subject += ", and update \(update.changes.count)"
      addition.revision = (update.uuids, update.applied)
    }
    tasks = try addition.add(tasks, projects: newProjects, subject: subject)
  }

  private mutating func translate(_ records: [Record], by rules: Translation.Rules) -> [Translation] {
    let start = environment.now.milliseconds - records.count
    var translations: [Translation] = []
    for first in stride(from: 0, to: records.count, by: 2048) {
      environment.reportProgress("Reading records", first, records.count)
      let batch = first..<min(first + 2048, records.count)
      // Records without a time get one a millisecond apart, which keeps their order.
      let results = batch.parallelMapInRuns { index in
        Result { () throws(TransitError) in
          try Translation(records[index], rules: rules, now: Timestamp(milliseconds: start + index + 1))
        }
      }
      for (record, result) in zip(records[batch], results) {
        switch result {
        case .success(var translation):
          survey.note(translation)
          // Its task has them all by now, and a large import need not hold them twice.
          translation.record.fields = []
          translations.append(translation)
        case .failure(let error): refused.append(ImportNote(record: record.place, text: error.cause))
        }
      }
    }
    return translations
  }

  /// A date such as 03/04/2026 is read only if others in the input, such as 25/12/2026, prove which way round they go.
  private mutating func provenDateOrder(in records: [Record]) throws -> DateOrder? {
    let dates = records.flatMap { record in
      record.fields.filter { $0.meaning.role?.isDate == true }.map {
        (place: record.place, key: $0.key, text: $0.value.plainText, date: ForeignDate($0.value.plainText))
      }
    }
    let proofs = DateOrder.allCases.compactMap { order in dates.first { $0.date.provenOrder == order } }
    guard let doubt = dates.first(where: \.date.isAmbiguous) else { return nil }
    guard let proof = proofs.first, proofs.count == 1 else {
      let clash =
        proofs.isEmpty
        ? "" : ", and \(proofs.map { "\($0.text.quoted) (\($0.place))" }.listed("and")) disagree on the order"
      throw TransitError(
        .invalidInput,
        "The date \(doubt.text.quoted) (\(doubt.key.excerpt(40)), \(doubt.place)) can be read in two ways\(clash). Nothing was imported.",
        remedy:
          "Say which: \(.argument(.dateOrder("dmy"))) if the day comes first, or \(.argument(.dateOrder("mdy")))."
      )
    }
    remarks.append(
      "Dates were read with the \(proof.date.provenOrder == .dmy ? "day" : "month") first, as in \(proof.text.quoted)."
    )
    return proof.date.provenOrder
  }
}

extension Translation {
  fileprivate var notes: [ImportNote] {
    let repairs = record.repairs.map { ImportNote(record: label, text: $0) }
    guard let reading = statusReading, !reading.isUnderstood else { return repairs }
    let text =
      "The status \(reading.word.quoted) is unknown to Transit, so it became \(reading.status.rawValue)."
    return [ImportNote(record: label, text: text, isCounted: true)] + repairs
  }
}
