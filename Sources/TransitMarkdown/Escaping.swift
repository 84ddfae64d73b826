extension String {
  /// One line that Markdown shows as it is.
  package var markdownLiteral: String {
    excerpt(.max / 32).unicodeScalars.map {
      #"\`*_[]<>&~|#$"#.unicodeScalars.contains($0) ? "\\\($0)" : String($0)
    }.joined()
  }
}
