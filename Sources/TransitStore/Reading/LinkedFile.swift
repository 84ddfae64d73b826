import TransitBase
import TransitMarkdown
import TransitModel
import TransitSystem

/// A file in the tracker's folder to which a task links.
package struct LinkedFile: Sendable {
  private static let imageTypes = [
    "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif", "webp": "image/webp",
    "svg": "image/svg+xml", "avif": "image/avif",
  ]

  package let name: String
  package let bytes: [UInt8]

  /// An address that holds the image itself; nil if it is no image. An SVG that is shown from one runs no script.
  package var imageURL: String? { Self.imageType(of: name).map { "data:\($0);base64,\(bytes.base64)" } }

  static func imageType(of name: String) -> String? {
    name.split(separator: ".").last.flatMap { imageTypes[String($0).folded] }
  }
}

extension Snapshot {
  /// The file that a link in a task leads to. It must be in the tracker's folder, and be no task, setting or hidden file.
  package func file(linked link: String, from detail: TaskDetail) throws -> LinkedFile {
    let path = try attachmentPath(ofLink: link, from: detail)
    guard let path, Attachments.obstacle(to: path, in: workspace) == nil else {
      throw TransitError(
        .invalidInput, "\(link.quoted) is not a file that is attached to a task.",
        remedy: "Attach the file, which must be at most \(Limits.spelled(Limits.attachmentBytes)).")
    }
    return LinkedFile(
      name: Path.name(of: path), bytes: try workspace.folder.read(path, limit: Limits.attachmentBytes))
  }

  /// The small images that some tasks link to, by task and link, as far as they fit into one page together.
  package func embeddableImages(in details: [TaskDetail]) throws -> [UUID: [String: LinkedFile]] {
    var images: [UUID: [String: LinkedFile]] = [:]
    var room = Limits.embeddedImagesBytes
    for detail in details {
      for link in detail.task.linkedPaths.uniqued() where LinkedFile.imageType(of: link) != nil {
        guard let path = try attachmentPath(ofLink: link, from: detail),
          Attachments.obstacle(to: path, in: workspace) == nil,
          let size = try workspace.folder.sizeOfRegularFile(at: path),
          size <= min(room, Limits.embeddedImageBytes)
        else { continue }
        room -= size
        images[detail.task.uuid, default: [:]][link] = try file(linked: link, from: detail)
      }
    }
    return images
  }

  private func attachmentPath(ofLink link: String, from detail: TaskDetail) throws -> String? {
    guard let taskPath = Path.relative(detail.path, to: workspace.folder.path),
      let path = try workspace.path(ofLink: link, from: Path.parent(of: taskPath)),
      Layout.kind(of: path) == .other, path != Layout.config,
      !Path.components(of: path).contains(where: Layout.isHidden)
    else { return nil }
    return path
  }
}
