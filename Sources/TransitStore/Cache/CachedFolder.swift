import TransitBase
import TransitFormat
import TransitSystem

/// One folder's files during one reading: from its shard of the cache where stamps match, else from the disk.
struct CachedFolder {
  private let folder: Folder
  private let cache: TaskCache?
  private let context: TaskFile.Context
  private let startTime = Clock.millisecondsSince1970
  /// From before the folder is listed.
  private let folderStamp: FileStamp?
  /// What was stored, and after that what has been parsed since.
  private var shard: TaskCache.Shard
  private let storedCount: Int
  /// A folder lists its files in the same order each time, so the next entry is nearly always the right one.
  private var cursor = 0
  private lazy var positions = Dictionary(zip(shard.tasks.map(\.fileName), 0...)) { first, _ in first }
  /// The places in the shard of the files as they are now, in the folder's order.
  private var current: [Int] = []

  /// The contents of the files that were parsed, after the shard's own if those were asked for.
  private(set) var contents = Packer()
  private let hasStoredContents: Bool

  init(_ folder: Folder, cache: TaskCache?, zone: TimeZone, needsContents: Bool) {
    self.folder = folder
    self.cache = cache
    context = TaskFile.Context(zone: zone)
    hasStoredContents = needsContents
    folderStamp = folder.stamp(of: ".")
    shard = cache?.shard(for: folder) ?? TaskCache.Shard()
    if needsContents {
      if let stored = cache?.contents(of: shard, for: folder) {
        contents.bytes = stored
      } else {
        shard = TaskCache.Shard()
      }
    }
    storedCount = shard.tasks.count
    current.reserveCapacity(storedCount)
    if storedCount == 0 { contents.bytes.reserveCapacity(1 << 20) }
  }

  /// The subfolders, and the files that may be tasks. Adding, removing or renaming one changes the folder's stamp.
  func entries() throws -> [Folder.Entry] {
    guard folderStamp != nil, folderStamp == shard.listedAt else {
      return try folder.entries().filter(Layout.matters)
    }
    return shard.tasks.map { Folder.Entry(name: $0.fileName, kind: .file) }
  }

  /// Nil if the file is no well-formed task, for whatever reason; the caller then takes a closer look.
  mutating func task(named name: String) -> CachedTask? {
    if storedCount > 0,
      let position = cursor < storedCount && shard.tasks[cursor].fileName == name ? cursor : positions[name]
    {
      cursor = position + 1
      if shard.tasks[position].stamp == folder.stamp(of: name) {
        current.append(position)
        return shard.tasks[position]
      }
    }
    // The scan reads a file that fails here again, and says what is wrong with it.
    guard
      let (bytes, stamp) = Result(catching: { try folder.readEntry(name, limit: Limits.fileBytes) }).success,
      let file = Result(catching: { try TaskFile(bytes: bytes, context: context) }).success
    else { return nil }
    let start = contents.bytes.count
    TaskContent.pack(file.task, into: &contents)
    let parsed = CachedTask(
      fileName: name, stamp: stamp, summary: file.task.countedSummary,
      hasDoubtfulKeys: file.hasDoubtfulKeys,
      content: start..<contents.bytes.count)
    if stamp.isSettled(atMilliseconds: startTime), !file.dependsOnTimeZone {
      current.append(shard.tasks.count)
      shard.tasks.append(parsed)
    }
    return parsed
  }

  /// Parsing a few changed files each time costs less than rewriting the shard after every change.
  func saveIfWorthwhile(entryCount: Int) {
    guard let cache, (shard.tasks.count - storedCount) * 100 > current.count else { return }
    let unloaded = hasStoredContents || storedCount == 0 ? [] : cache.contents(of: shard, for: folder)
    // Entries whose contents are lost are dropped, and come back when they are next parsed.
    let entries = current.filter { unloaded != nil || $0 >= storedCount }.map { position in
      var entry = shard.tasks[position]
      let shift = position < storedCount ? 0 : unloaded?.count ?? 0
      entry.content = (entry.content.lowerBound + shift)..<(entry.content.upperBound + shift)
      return entry
    }
    let isWhole = entries.count == entryCount && folderStamp?.isSettled(atMilliseconds: startTime) == true
    let allContents = unloaded?.isEmpty == false ? (unloaded ?? []) + contents.bytes : contents.bytes
    cache.store(entries, contents: allContents, listedAt: isWhole ? folderStamp : nil, for: folder)
  }
}
