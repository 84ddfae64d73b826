import TransitBase
import TransitModel

enum ViewKey: String, FieldKey {
  case query, sort

  var isFreeText: Bool { self == .query }
}

/// A saved view and the bytes that it was read from. Any text below its front matter is for people.
package struct ViewFile {
  package let view: SavedView
  private let markdown: MarkdownFile<ViewKey>

  package init(bytes: [UInt8], name: String) throws(Problem) {
    markdown = try MarkdownFile(SourceText(file: bytes), hasComments: false)
    let keys = try markdown.fields.list(.sort) { $0 }
    view = SavedView(
      name: name, query: try markdown.fields.required(.query, such: "is:ready") { $0 },
      sort: keys.isEmpty ? nil : keys.joined(separator: ","))
  }

  /// - Parameter old: The file to change, if there is one. Only what differs is written.
  package init(_ view: SavedView, over old: ViewFile?) throws(Problem) {
    var changes: [ViewKey: YAMLValue?] = [:]
    if view.query != old?.view.query { changes[.query] = .text(view.query) }
    if view.sort != old?.view.sort { changes[.sort] = .some(view.sort.map(YAMLValue.text)) }
    let markdown = if let old { old.markdown } else { try MarkdownFile<ViewKey>.blank(hasComments: false) }
    try self.init(bytes: markdown.setting(changes).source.file, name: view.name)
    guard self.view == view else { throw .unfaithfulEdit }
  }

  package var bytes: [UInt8] { markdown.source.file }

  package var queryLine: Int { markdown.fields.line(of: .query) }

  /// Merges two versions of one view by field. Swapping the sides gives the same bytes.
  static func merge(base: ViewFile?, _ one: ViewFile, _ other: ViewFile) throws(Problem) -> (
    file: ViewFile, losses: [MergeLoss]
  ) {
    let files = ThreeWay(base: base, MergeSide(one), MergeSide(other), bytes: \.bytes)
    var losses: [MergeLoss] = []
    var view = one.view
    view.query = files.map(\.view.query).merged(as: "query", losses: &losses) { $0 }
    view.sort = files.map(\.view.sort).mergedOptional(as: "sort", losses: &losses) { $0 }
    let notes = LineMerge.merge(descriptions: files.map(\.markdown.description), losses: &losses)
    let layouts = LayoutMerge(files: files.map(\.markdown))
    let layout = try layouts.layout(losses: &losses) { bytes throws(Problem) in
      try ViewFile(bytes: bytes, name: view.name)
    }
    let updated = try ViewFile(view, over: layout).markdown.setting(description: notes)
    let merged = try layouts.restoringComments(in: updated)
    return (try ViewFile(bytes: merged.source.file, name: view.name), losses)
  }
}
