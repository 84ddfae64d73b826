import TransitBase

/// Some lengths of time, summed up.
package struct Distribution {
  /// Shortest first, and never empty.
  package let spans: [Span]

  init?(_ spans: [Span]) {
    if spans.isEmpty { return nil }
    self.spans = spans.sorted()
  }

  package var median: Span {
    Span(seconds: (spans[(spans.count - 1) / 2].seconds + spans[spans.count / 2].seconds) / 2)
  }

  /// The shortest that at least 85 in 100 do not exceed.
  package var percentile85: Span { spans[(spans.count * 85 + 99) / 100 - 1] }
}
