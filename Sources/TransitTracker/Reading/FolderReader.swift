import TransitFormat
import TransitModel
import TransitSystem

/// Reads the well-formed tasks of one folder, from the cache where it can. Many run at once.
struct FolderReader: Sendable {
  struct Reading: Sendable {
    var tasks: [StoredTask] = []
    /// Paths that need a closer look: notes, damaged files, links, and files that have gone.
    var unusual: [String] = []
  }

  let projects: ProjectCatalog
  let zone: TimeZone
  let filter: ContentFilter
  let cache: TaskCache?

  func read(_ folder: Folder, entries: [Folder.Entry], at path: String) -> Reading {
    var source = Source(folder: folder, cache: cache, zone: zone, needsContents: !filter.isEmpty)
    var reading = Reading()
    reading.tasks.reserveCapacity(entries.count)
    for entry in entries where entry.kind != .folder && Layout.mayBeTask(entry) {
      guard entry.kind == .file, let found = source.task(named: entry.name),
        let project = projects.resolve(stored: found.summary.project)
      else {
        reading.unusual.append(Path.join(path, entry.name))
        continue
      }
      var stored = StoredTask(task: found.summary, folder: path, name: entry.name)
      stored.task.project = project
      stored.matchesFilter =
        filter.isEmpty || TaskContent.matches(filter, source.contents.bytes[found.content])
      reading.tasks.append(stored)
    }
    source.saveIfWorthwhile()
    return reading
  }
}

/// One folder's files and its shard of the cache, during one reading.
private struct Source {
  private let folder: Folder
  private let cache: TaskCache?
  private let context: TaskFile.Context
  private let startTime = Clock.millisecondsSince1970
  private var shard: TaskCache.Shard
  /// A folder lists its files in the same order each time, so the next entry is nearly always the right one.
  private var cursor = 0
  private lazy var positions = Dictionary(zip(shard.tasks.map(\.fileName), 0...)) { first, _ in first }

  /// The contents of the files that were parsed, after the shard's own if those were loaded.
  private(set) var contents = Packer()
  private var hasShardContents = false
  /// In the folder's order: positions in the shard, where parsed files are added at the end.
  private var current: [Int] = []
  private let storedCount: Int

  init(folder: Folder, cache: TaskCache?, zone: TimeZone, needsContents: Bool) {
    (self.folder, self.cache, context) = (folder, cache, TaskFile.Context(zone: zone))
    shard = cache?.shard(for: folder) ?? TaskCache.Shard()
    if needsContents {
      let loaded = cache?.contents(of: shard, for: folder)
      if loaded == nil { shard = TaskCache.Shard() }
      (contents.bytes, hasShardContents) = (loaded ?? [], true)
    }
    storedCount = shard.tasks.count
  }

  mutating func task(named name: String) -> CachedTask? {
    // The stamp is taken first, so an edit during the read leaves an entry that no longer matches.
    guard let stamp = folder.stamp(of: name) else { return nil }
    if storedCount > 0,
      let position = cursor < storedCount && shard.tasks[cursor].fileName == name ? cursor : positions[name]
    {
      cursor = position + 1
      if shard.tasks[position].stamp == stamp {
        current.append(position)
        return shard.tasks[position]
      }
    }
    // Whatever is wrong with a file, the closer look reports it.
    guard
      let file = Result(catching: {
        try TaskFile(bytes: folder.read(name, limit: Limits.fileBytes), context: context)
      }).success
    else { return nil }
    let start = contents.bytes.count
    TaskContent.pack(file.task, into: &contents)
    let parsed = CachedTask(
      fileName: name, stamp: stamp, summary: file.task.summary, content: start..<contents.bytes.count)
    if stamp.isSettled(atMilliseconds: startTime), !file.dependsOnTimeZone {
      current.append(shard.tasks.count)
      shard.tasks.append(parsed)
    }
    return parsed
  }

  /// Parsing a few changed files each time costs less than rewriting the shard after every change.
  func saveIfWorthwhile() {
    guard let cache, (shard.tasks.count - storedCount) * 50 > current.count else { return }
    guard !hasShardContents, storedCount > 0 else {
      return cache.store(current.map { shard.tasks[$0] }, contents: contents.bytes, for: folder)
    }
    let stored = cache.contents(of: shard, for: folder)
    let shift = stored?.count ?? 0
    let entries = current.filter { stored != nil || $0 >= storedCount }.map { position in
      var entry = shard.tasks[position]
      if position >= storedCount {
        entry.content = (entry.content.lowerBound + shift)..<(entry.content.upperBound + shift)
      }
      return entry
    }
    cache.store(entries, contents: (stored ?? []) + contents.bytes, for: folder)
  }
}
