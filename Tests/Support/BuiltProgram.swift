import Foundation

package final class BuiltProgram {
  /// The `transit` beside the test bundle, unless `TRANSIT_BINARY` names another build.
  package static let path: String = {
    let bundle = Bundle(for: BuiltProgram.self).bundleURL
    let folder = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    return ProcessInfo.processInfo.environment["TRANSIT_BINARY"] ?? folder.appending(path: "transit").path
  }()
}
