import TransitSystem

/// Stands for the names in one folder of tasks, to tell later whether a file has come, gone or been renamed.
struct FolderNames: Equatable {
  let path: String
  /// From before it was listed; nil if a further change could have left that the same.
  private var stamp: FileStamp?
  private var digest: UInt64 = 0

  /// For a folder and all that are below it.
  static func all(under path: String, in root: Folder) throws -> [FolderNames] {
    var names = FolderNames(path: path)
    let subfolders = try names.list(in: root).filter { $0.kind == .folder }
    return try [names] + subfolders.flatMap { try all(under: Path.join(path, $0.name), in: root) }
  }

  /// Whether the folder still has these names. It is listed only if its stamp has changed.
  mutating func confirm(in root: Folder) throws -> Bool {
    if stamp != nil, stamp == FileStamp(path: Path.join(root.path, path)) { return true }
    var current = FolderNames(path: path)
    _ = try current.list(in: root)
    guard current.digest == digest else { return false }
    self = current
    return true
  }

  /// Adds a name that it lacks, or removes one that it has.
  mutating func toggle(_ name: String) { digest ^= name.withBytes(\.checksum) }

  private mutating func list(in root: Folder) throws -> [Folder.Entry] {
    let folder = try root.folder(path)
    let now = Clock.millisecondsSince1970
    stamp = folder.stamp(of: ".").flatMap { $0.isSettled(atMilliseconds: now) ? $0 : nil }
    let entries = try folder.entries().filter(Layout.matters)
    for entry in entries { toggle(entry.name) }
    return entries
  }
}

extension FolderNames {
  init?(from unpacker: inout Unpacker) {
    guard let path = unpacker.takeText(), let stamp = unpacker.take(FileStamp?.self),
      let digest = unpacker.take(UInt64.self)
    else { return nil }
    self.init(path: path, stamp: stamp, digest: digest)
  }

  func pack(into packer: inout Packer) {
    packer.put(text: path)
    packer.put(stamp)
    packer.put(digest)
  }
}
