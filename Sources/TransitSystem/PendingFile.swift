import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// New contents, on disk in full under a temporary name, waiting to replace a file in one step.
///
/// The temporary name is fixed, so a kill leaves no growing litter; writers of one file must hold a lock.
package final class PendingFile {
  package static let suffix = ".transit-tmp"

  private let folder: Folder
  private let name: String
  private let temporaryName: String
  private var isPublished = false

  package init(
    _ bytes: [UInt8], for relativePath: String, in root: Folder, mode: Int? = nil, flushes: Bool = true
  ) throws {
    (folder, name) = try root.locate(relativePath, creating: true)
    temporaryName = "." + name + Self.suffix
    let fullPath = Path.join(folder.path, name)
    unlinkat(folder.descriptor.raw, temporaryName, 0)
    let file = try folder.openFile(temporaryName, O_WRONLY | O_CREAT | O_EXCL, to: "write")
    let oldMode = folder.status(of: name).flatMap {
      $0.st_mode & S_IFMT == S_IFREG ? $0.st_mode & 0o777 : nil
    }
    if let mode = mode.map(mode_t.init) ?? oldMode {
      try systemCall("write \(fullPath)") { fchmod(file.raw, mode) }
    }
    try file.write(bytes, to: fullPath)
    if flushes { try systemCall("write \(fullPath)") { fsync(file.raw) } }
  }

  deinit {
    if !isPublished { unlinkat(folder.descriptor.raw, temporaryName, 0) }
  }

  package func publish() throws {
    try folder.rename(temporaryName, to: name)
    isPublished = true
  }
}

extension Folder {
  /// Creates or replaces a file, so that a reader or a crash sees the old bytes or the new.
  package func write(_ bytes: [UInt8], to relativePath: String, mode: Int? = nil) throws {
    try PendingFile(bytes, for: relativePath, in: self, mode: mode).publish()
  }

  /// Gets many files ready to be published, or none of them.
  package func prepare(_ files: [(path: String, bytes: [UInt8])], progress: (Int) -> Void) throws
    -> [PendingFile]
  {
    // For many files, one flush of the whole file system is far quicker than one for each.
    let flushesEach = files.count <= 16
    var parents: [String: Folder] = [:]
    let pending = try files.enumerated().map { index, file in
      try Interruptions.check()
      progress(index)
      let place = Path.parent(of: file.path)
      let parent = try parents[place] ?? folder(place, creating: true)
      parents[place] = parent
      return try PendingFile(file.bytes, for: Path.name(of: file.path), in: parent, flushes: flushesEach)
    }
    if !flushesEach { try systemCall("write \(path)") { transit_flush_file_system(descriptor.raw) } }
    try Interruptions.check()
    return pending
  }
}
