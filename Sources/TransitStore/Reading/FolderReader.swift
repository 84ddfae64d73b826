import TransitBase
import TransitModel
import TransitSystem

/// Reads the well-formed tasks of one folder. Many run at once.
struct FolderReader: Sendable {
  struct Reading: Sendable {
    var tasks: [StoredTask] = []
    /// Paths that need a closer look: notes, damaged files, links, and files that have gone.
    var unusual: [String] = []
    var subfolders: [String] = []
    var withDoubtfulKeys: [String] = []
  }

  let projects: ProjectCatalog
  let zone: TimeZone
  let tests: [ContentTest]
  let findsMentions: Bool
  let keepsContents: Bool
  let cache: TaskCache?

  func read(_ folder: Folder, at path: String) throws -> Reading {
    var source = CachedFolder(
      folder, cache: cache, zone: zone, needsContents: !tests.isEmpty || findsMentions || keepsContents)
    var reading = Reading()
    var keys = ProjectKeys(projects: projects)
    let entries = try source.entries()
    reading.tasks.reserveCapacity(entries.count)
    // Files are parsed before any slice is kept, which would make each further one copy the whole buffer.
    let parsedAhead =
      keepsContents ? entries.map { $0.kind == .file ? source.task(named: $0.name) : nil } : nil
    for (place, entry) in entries.enumerated() {
      if entry.kind == .folder {
        reading.subfolders.append(Path.join(path, entry.name))
      } else if entry.kind == .file,
        let found = parsedAhead.map({ $0[place] }) ?? source.task(named: entry.name),
        let project = keys.key(for: found.summary.project)
      {
        var task = found.summary
        if task.project != project { task.project = project }
        let passed =
          tests.isEmpty ? [] : TaskContent.passed(of: tests, by: source.contents.bytes[found.content])
        let mentions = findsMentions ? TaskContent.mentions(in: source.contents.bytes[found.content]) : nil
        reading.tasks.append(
          StoredTask(
            task: task, folder: path, name: entry.name, passed: passed, mentions: mentions,
            content: keepsContents ? source.contents.bytes[found.content] : nil))
        if found.hasDoubtfulKeys { reading.withDoubtfulKeys.append(Path.join(path, entry.name)) }
      } else {
        reading.unusual.append(Path.join(path, entry.name))
      }
    }
    source.saveIfWorthwhile(entryCount: entries.count)
    return reading
  }
}

/// A folder's tasks spell their projects in few ways, and comparing those beats hashing each.
private struct ProjectKeys {
  let projects: ProjectCatalog
  var known: [(spelling: String, key: String?)] = []

  mutating func key(for spelling: String) -> String? {
    if let index = known.firstIndex(where: { $0.spelling == spelling }) { return known[index].key }
    let key = projects.resolve(stored: spelling)
    if known.count < 16 { known.append((spelling, key)) }
    return key
  }
}
