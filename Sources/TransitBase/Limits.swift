/// The sizes beyond which input is refused.
package enum Limits {
  package static let fileBytes = 4 << 20
  package static let attachmentBytes = 10 << 20
  /// The largest image that a written page holds, and the most that all of its images may come to.
  package static let embeddedImageBytes = 512 << 10
  package static let embeddedImagesBytes = 16 << 20
  package static let requestBytes = 4 << 20
  /// An editor sends the whole of a file, with escapes.
  package static let editorMessageBytes = 16 << 20
  package static let importBytes = 1 << 30
  /// One page of issues or comments.
  package static let hostReplyBytes = 64 << 20
  package static let frontMatterBytes = 256 << 10
  package static let nesting = 64
  package static let nameCharacters = 1000
  package static let metadataKeyCharacters = 255
  package static let queryCharacters = 2000
  package static let queryNesting = 32

  /// A limit as people say it: `4 MiB`.
  package static func spelled(_ bytes: Int) -> String {
    bytes >= 1 << 30 ? "\(bytes >> 30) GiB" : bytes >= 1 << 20 ? "\(bytes >> 20) MiB" : "\(bytes >> 10) KiB"
  }
}
