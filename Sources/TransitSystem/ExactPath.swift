/// A relative path as git and the file system see it: bytes.
///
/// A `String` cannot be the key for a file. It takes two ways to compose an accent for one name, and cannot hold a
/// name that is not UTF-8.
package struct ExactPath: Hashable, Comparable, Sendable {
  private static let slash = UInt8(ascii: "/")

  package let bytes: [UInt8]

  package init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }

  package init(_ text: String) { self.init(bytes: text.utf8) }

  /// For messages, and for questions about its ending or folder. What is not UTF-8 is replaced.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  package var components: [ExactPath] { bytes.split(separator: Self.slash).map(ExactPath.init(bytes:)) }

  /// Each folder that it lies in, outermost first.
  package var folders: [ExactPath] {
    bytes.indices.filter { bytes[$0] == Self.slash }.map { ExactPath(bytes: bytes[..<$0]) }
  }

  package static func < (left: ExactPath, right: ExactPath) -> Bool {
    left.bytes.lexicographicallyPrecedes(right.bytes)
  }
}

/// A set of paths that are told apart by their bytes.
package struct PathSet: Sendable, Equatable, ExpressibleByArrayLiteral {
  private var paths: Set<ExactPath>

  package init(_ paths: some Sequence<String>) { self.paths = Set(paths.map(ExactPath.init)) }

  package init(arrayLiteral paths: String...) { self.init(paths) }

  package var isEmpty: Bool { paths.isEmpty }

  package func sorted() -> [String] { paths.sorted().map(\.text) }

  package func contains(_ path: String) -> Bool { paths.contains(ExactPath(path)) }

  /// False if it was there already.
  @discardableResult
  package mutating func insert(_ path: String) -> Bool { paths.insert(ExactPath(path)).inserted }

  package mutating func formUnion(_ others: some Sequence<String>) {
    paths.formUnion(others.map(ExactPath.init))
  }
}
