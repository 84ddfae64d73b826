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

  package init(_ bytes: [UInt8], for relativePath: String, in root: Folder, mode: Int? = nil) throws {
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
    try systemCall("write \(fullPath)") { fsync(file.raw) }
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
}
