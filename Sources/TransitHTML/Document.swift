import TransitMarkdown

/// A whole page with its style inside, which the browser forbids to fetch anything.
enum Document {
  /// - Parameter script: Nil forbids scripts too.
  static func text(title: String, body: HTML, script: String? = nil) -> String {
    let heading: HTML = "\(text: title)"
    let parts = [
      "policy": script == nil ? "'none'" : "'unsafe-inline'", "title": heading.text,
      "style": String(utf8: PackageResources.style_css), "body": body.text,
      "script": script.map { "<script>\n\($0)</script>" } ?? "",
    ]
    // The template is cut up before anything is put in, so no text can pose as a slot.
    return String(utf8: PackageResources.document_html).split(
      separator: "@@", omittingEmptySubsequences: false
    ).enumerated()
      .map { $0.isMultiple(of: 2) ? String($1) : parts[String($1)] ?? "" }.joined()
  }
}
