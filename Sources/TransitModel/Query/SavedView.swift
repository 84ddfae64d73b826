import TransitBase

/// A query and an order under a name, which a team shares.
package struct SavedView: Equatable, Sendable {
  /// The stem of its file.
  package let name: String
  package var query: String
  /// Nil for each list's own order.
  package var sort: String?

  package init(name: String, query: String, sort: String?) {
    self.name = name
    self.query = query
    self.sort = sort
  }

  /// `My bugs` and `my-bugs` are one view, on every file system.
  package static func name(typed text: String) throws(TransitError) -> String {
    guard !text.slug.isEmpty else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a valid name for a view.", remedy: "Use letters or digits.")
    }
    return text.slug
  }

  package static func isSameName(_ one: String, _ other: String) -> Bool { one.slug == other.slug }

  package func taskQuery(readBy reader: QueryReader) throws -> TaskQuery {
    do {
      var result = TaskQuery(try reader.predicate(for: query))
      result.sorting = try sort.map(TaskSorting.init(typed:))
      return result
    } catch let refusal as TransitError {
      var named = TransitError(
        refusal.code, "The view \(name.quoted) does not work. \(refusal.cause)", remedy: refusal.remedy)
      named.excerpt = refusal.excerpt
      throw named
    }
  }
}
