import TransitBase
import TransitJSON

extension Operation {
  static let check = Operation(
    name: "check",
    summary: "List the problems in the tracker's files. With fix, first mend what has one right answer.",
    fields: [.init("fix", .flag)],
    output: .record([("findings", .list(.finding)), ("fixed", .list(.finding))]), effects: .overwrites
  ) { input, caller in
    let result = try caller.ask { $0.check(fixing: input.flag("fix")) }
    return [
      "findings": .array(result.findings.map { JSON($0, wording: caller.wording) }),
      "fixed": .array(result.fixed.map { JSON(mended: $0) }),
    ]
  }

  static let sync = Operation(
    name: "sync", summary: "Exchange task changes with the remote. It never pushes code.", fields: [],
    output: .syncReport, effects: .overwrites
  ) { _, caller in
    let attempt = try caller.ask { $0.sync() }
    if let refusal = attempt.refusal, case let count = attempt.report.commitsReceived, count > 0 {
      throw TransitError(
        refusal.code, "The sync brought in \(count.counting("commit")), and then stopped. \(refusal.cause)",
        remedy: refusal.remedy)
    }
    return JSON(try attempt.completed())
  }
}
