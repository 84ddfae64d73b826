import TransitBase
import TransitGit
import TransitSystem

/// Parsed tasks, kept in the work tree's git directory with one file for each folder of tasks.
///
/// It is never the truth: an entry counts only while its file's stamp matches. So every failure here, to read
/// or to write, only means that the files are parsed, and none is reported.
struct TaskCache: Sendable {
  /// One folder's entries. Their contents are a second part, read only when they are needed.
  struct Shard {
    var tasks: [CachedTask] = []
    fileprivate var header: Header?

    /// The folder's stamp when these tasks were all that it held. Otherwise, a stamp that no folder has.
    var listedAt: FileStamp? { header?.listedAt }
  }

  fileprivate struct Header: BitwiseCopyable {
    /// Another build may parse or pack differently.
    let program: FileStamp
    let listedAt: FileStamp
    let summarySize: UInt32
    let contentSize: UInt32
    let summaryChecksum: UInt64
    let contentChecksum: UInt64
  }

  private static let headerSize = MemoryLayout<Header>.size

  let folder: Folder
  let program: FileStamp

  init?(forTrackerIn root: String) {
    let opened = Result { () -> Folder? in
      guard let gitDirectory = try GitDirectory.find(above: root).map({ try Folder($0) }),
        gitDirectory.isOwnedByUser
      else { return nil }
      return try gitDirectory.folder("transit/cache", creating: true)
    }
    guard let folder = opened.success ?? nil, let program = FileStamp(path: ThisProcess.sameProgram) else {
      return nil
    }
    self.folder = folder
    self.program = program
  }

  func shard(for tasks: Folder) -> Shard {
    guard
      let header = read(tasks, 0..<Self.headerSize)?.withUnsafeBytes({ $0.loadUnaligned(as: Header.self) }),
      header.program == program,
      let summaries = read(tasks, Self.headerSize..<(Self.headerSize + Int(header.summarySize))),
      summaries.checksum == header.summaryChecksum
    else { return Shard() }
    return summaries.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      var shard = Shard(header: header)
      shard.tasks.reserveCapacity(bytes.count / 128)
      while let task = CachedTask(from: &unpacker, contentStart: shard.tasks.last?.content.upperBound ?? 0) {
        shard.tasks.append(task)
      }
      return shard
    }
  }

  /// Nil if they are damaged, or another process has replaced the shard since it was read.
  func contents(of shard: Shard, for tasks: Folder) -> [UInt8]? {
    guard let header = shard.header else { return nil }
    let start = Self.headerSize + Int(header.summarySize)
    return read(tasks, start..<(start + Int(header.contentSize))).flatMap {
      $0.checksum == header.contentChecksum ? $0 : nil
    }
  }

  func store(_ entries: [CachedTask], contents: [UInt8], listedAt: FileStamp?, for tasks: Folder) {
    var summaries = Packer()
    var header = Packer()
    for entry in entries { entry.pack(into: &summaries) }
    let isInOrder =
      entries.map(\.content.lowerBound) + [contents.count] == [0] + entries.map(\.content.upperBound)
    let ordered = isInOrder ? contents : entries.reduce(into: []) { $0 += contents[$1.content] }
    guard let summarySize = UInt32(exactly: summaries.bytes.count),
      let contentSize = UInt32(exactly: ordered.count)
    else { return }
    header.put(
      Header(
        program: program, listedAt: listedAt ?? program, summarySize: summarySize, contentSize: contentSize,
        summaryChecksum: summaries.bytes.checksum,
        contentChecksum: ordered.checksum))
    _ = Result {
      try folder.writeDisposable([header.bytes, summaries.bytes, ordered], to: Self.name(for: tasks))
    }
  }

  /// A file that is read whole. Nil if it is missing or damaged, or another build wrote it.
  func read(_ name: String) -> [UInt8]? {
    guard var body = Result(catching: { try folder.read(name) }).success?.checked,
      body.suffix(buildMark.count) == buildMark[...]
    else { return nil }
    body.removeLast(buildMark.count)
    return body
  }

  func write(_ body: [UInt8], as name: String) throws {
    try folder.writeDisposable((body + buildMark).withChecksum, to: name)
  }

  private var buildMark: [UInt8] { withUnsafeBytes(of: program, Array.init) }

  private func read(_ tasks: Folder, _ range: Range<Int>) -> [UInt8]? {
    Result { try folder.read(Self.name(for: tasks), range: range) }.success.flatMap {
      $0.count == range.count ? $0 : nil
    }
  }

  private static func name(for tasks: Folder) -> String { UUID.derived(from: tasks.path).description }
}
