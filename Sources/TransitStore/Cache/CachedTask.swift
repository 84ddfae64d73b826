import TransitBase
import TransitModel
import TransitSystem

/// What was read from one file, good for as long as the file's stamp is the same.
struct CachedTask {
  /// The fields of a fixed size, which are stored as they lie in memory.
  private struct Fixed: BitwiseCopyable {
    let uuid: UUID
    let number: TaskNumber?
    let created: Timestamp
    let datedStatus: DatedStatus
    let type: TaskType
    let checklist: Progress
    let stamp: FileStamp
    let contentSize: Int
    let hasPlanOrClaim: Bool
    let hasDoubtfulKeys: Bool
  }

  let fileName: String
  let stamp: FileStamp
  /// Its project is as the file spells it, since projects change without the task's file changing.
  let summary: TaskSummary
  /// Whether `check` may have something to say of its keys.
  let hasDoubtfulKeys: Bool
  /// Where its `TaskContent` lies among the folder's.
  var content: Range<Int>

  func pack(into packer: inout Packer) {
    packer.put(
      Fixed(
        uuid: summary.uuid, number: summary.number, created: summary.created,
        datedStatus: summary.datedStatus,
        type: summary.type, checklist: summary.checklist,
        stamp: stamp, contentSize: content.count, hasPlanOrClaim: summary.hasPlanOrClaim,
        hasDoubtfulKeys: hasDoubtfulKeys))
    for text in [fileName, summary.name, summary.project] { packer.put(text: text) }
    if summary.hasPlanOrClaim { summary.plan.pack(into: &packer) }
  }
}

extension CachedTask {
  init?(from unpacker: inout Unpacker, contentStart: Int) {
    guard let fixed = unpacker.take(Fixed.self), let fileName = unpacker.takeText(),
      let name = unpacker.takeText(),
      let project = unpacker.takeText(),
      let plan = fixed.hasPlanOrClaim ? Plan(from: &unpacker) : Plan()
    else { return nil }
    let summary = TaskSummary(
      uuid: fixed.uuid, number: fixed.number, name: name, type: fixed.type, project: project,
      created: fixed.created,
      datedStatus: fixed.datedStatus, checklist: fixed.checklist, plan: plan)
    self.init(
      fileName: fileName, stamp: fixed.stamp, summary: summary, hasDoubtfulKeys: fixed.hasDoubtfulKeys,
      content: contentStart..<(contentStart + fixed.contentSize))
  }
}

extension Plan {
  /// One entry. Text, which is any value that is no day and no task, follows it.
  private struct Fixed: BitwiseCopyable {
    let field: Field
    let day: Day?
    let task: TaskLink?
  }

  fileprivate func pack(into packer: inout Packer) {
    packer.put(entries.count)
    for entry in entries {
      packer.put(Fixed(field: entry.field, day: entry.value.day, task: entry.value.task))
      if case .text(let text) = entry.value { packer.put(text: text) }
    }
  }

  fileprivate init?(from unpacker: inout Unpacker) {
    guard let count = unpacker.take(Int.self) else { return nil }
    var entries: [Entry] = []
    entries.reserveCapacity(count)
    for _ in 0..<count {
      guard let fixed = unpacker.take(Fixed.self),
        let value = fixed.day.map(Value.day) ?? fixed.task.map(Value.task)
          ?? unpacker.takeText().map(Value.text)
      else { return nil }
      entries.append(Entry(field: fixed.field, value: value))
    }
    self.init(entries: entries)
  }
}

/// A task's metadata and search text, packed: all that a `ContentFilter` looks at.
enum TaskContent {
  static func pack(_ task: Task, into packer: inout Packer) {
    var metadata = Packer()
    for (key, value) in task.metadata.entries { for text in [key, value] { metadata.put(text: text) } }
    packer.put(metadata.bytes.count)
    packer.bytes += metadata.bytes
    task.appendSearchText(to: &packer.bytes)
  }

  static func passed(of tests: [ContentTest], by packed: ArraySlice<UInt8>) -> [ContentTest] {
    let parts = parts(of: packed)
    return tests.filter { $0.isPassed(metadata: metadata(in: parts.metadata), searchText: parts.text) }
  }

  static func mentions(in packed: ArraySlice<UInt8>) -> [TaskNumber] {
    TaskNumber.possiblyMentioned(in: parts(of: packed).text)
  }

  private static func parts(of packed: ArraySlice<UInt8>) -> (
    metadata: ArraySlice<UInt8>, text: ArraySlice<UInt8>
  ) {
    let size = packed.withUnsafeBytes { $0.loadUnaligned(as: Int.self) }
    let rest = packed.dropFirst(MemoryLayout<Int>.size)
    return (rest.prefix(size), rest.dropFirst(size))
  }

  private static func metadata(in packed: ArraySlice<UInt8>) -> Metadata {
    packed.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      var metadata = Metadata()
      while let key = unpacker.takeText() { metadata[key] = unpacker.takeText() }
      return metadata
    }
  }
}
