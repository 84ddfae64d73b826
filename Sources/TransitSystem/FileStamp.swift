import CSystem
import Synchronization

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// What the file system says of a file, which changes whenever its contents do.
///
/// The status time cannot be set back, as the modification time can.
package struct FileStamp: Equatable, Sendable, BitwiseCopyable {
  private let inode: UInt64
  private let size: Int64
  private let modified: Int64
  private let statusChanged: Int64

  init(_ status: inout stat) {
    inode = UInt64(status.st_ino)
    size = Int64(status.st_size)
    modified = transit_modified(&status)
    statusChanged = transit_status_changed(&status)
  }

  package init?(path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    self.init(&status)
  }

  /// For keeping it in a text file.
  package var text: String { "\(inode) \(size) \(modified) \(statusChanged)" }

  package var modifiedMilliseconds: Int { Int(modified / 1_000_000) }

  /// Whether the file is old enough that any further edit must get another stamp. File clocks tick coarsely.
  package func isSettled(atMilliseconds now: Int) -> Bool {
    let tick = statusChanged.isMultiple(of: 1_000_000_000) ? 2100 : 50
    return Int(max(statusChanged, modified) / 1_000_000) + tick < now
  }
}

extension Folder {
  /// The stamp of an entry of this folder itself; nil if it has gone.
  package func stamp(of name: String) -> FileStamp? {
    guard var status = status(of: name) else { return nil }
    return FileStamp(&status)
  }

  /// When a file was last written, in milliseconds since 1970.
  package func modificationTime(of relativePath: String) throws -> Int {
    let (folder, name) = try locate(relativePath)
    guard let stamp = folder.stamp(of: name) else {
      throw SystemError(code: errno, "read \(Path.join(path, relativePath))")
    }
    return stamp.modifiedMilliseconds
  }

  /// The size of a regular file; nil for anything else, a link too.
  package func sizeOfRegularFile(at relativePath: String) throws -> Int? {
    let (folder, name) = try locate(relativePath)
    return folder.status(of: name).flatMap { $0.st_mode & S_IFMT == S_IFREG ? Int($0.st_size) : nil }
  }

  /// Files made by anyone else, root above all, could stand in the owner's way.
  package var isOwnedByUser: Bool { status(of: ".")?.st_uid == geteuid() }

  /// A part of a file; shorter if the file is.
  package func read(_ name: String, range: Range<Int>) throws -> [UInt8] {
    let file = try openFile(name, O_RDONLY | O_NONBLOCK, to: "read")
    var status = stat()
    try systemCall("read \(name)") { fstat(file.raw, &status) }
    let count = range.clamped(to: 0..<Int(status.st_size)).count
    return try withExtendedLifetime(file) {
      try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        filled = try systemCall("read \(name)") {
          pread(file.raw, buffer.baseAddress, count, off_t(range.lowerBound))
        }
      }
    }
  }

  /// Replaces a file in one step, but without waiting for the disk or needing a lock: for what can be made again.
  package func writeDisposable(_ parts: [[UInt8]], to name: String) throws {
    let temporary = "\(name).\(getpid())-\(disposableCount.add(1, ordering: .relaxed).oldValue).tmp"
    defer { unlinkat(descriptor.raw, temporary, 0) }
    let file = try openFile(temporary, O_WRONLY | O_CREAT | O_TRUNC, to: "write")
    for part in parts { try file.write(part, to: temporary) }
    try rename(temporary, to: name)
  }
}

/// Keeps apart the temporary files of threads that write the same file at once.
private let disposableCount = Atomic(0)
