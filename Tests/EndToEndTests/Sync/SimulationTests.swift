import TestSupport
import Testing
import TransitSystem

@Suite struct SimulationTests {
  /// `make soak` raises the count through `SOAK_OPERATIONS`, in runs of 500 with a seed each.
  private static let operations = ThisProcess.variable("SOAK_OPERATIONS").flatMap { Int($0) } ?? 150

  @Test(arguments: 0..<(operations + 499) / 500) func threeClonesAtRandomEndIdenticalWithNothingLost(
    seed: Int
  ) throws {
    var simulation = try Simulation(seed: seed)
    for step in 0..<min(Self.operations, 500) { try simulation.take(step) }
    let sandbox = simulation.sandbox
    try sandbox.run("for name in a b c; do git -C $name remote set-url origin ../hub.git; done")
    let tasks = try sandbox.converge("a", "b", "c")
    #expect(tasks.count == simulation.origins.count)
    let details = try sandbox.json(
      "echo [; for n in \(tasks.map(\.taskId).joined(separator: " ")); do transit -C a show $n --json; echo ,; done | sed '$d'; echo ]",
      as: [TaskJSON].self)
    #expect(Set(details.compactMap { $0.metadata?["origin"] }) == simulation.origins)
    for (uuid, texts) in simulation.saved {
      let task = try #require(details.first { $0.taskId == uuid })
      let kept =
        (task.comments ?? []).map(\.content)
        + (task.description ?? "").split(separator: "\n").map(String.init) + (task.metadata ?? [:]).keys
      #expect(texts.filter { !kept.contains($0) } == [])
    }
  }
}

private struct Simulation {
  let sandbox: Sandbox
  /// A mark in each task that was added.
  var origins: Set<String> = []
  /// The comments, description lines and metadata keys that each task was reported to have saved.
  var saved: [String: [String]] = [:]
  private var random: Seeded
  private var offline: Set<String> = []

  init(seed: Int) throws {
    random = Seeded(seed)
    sandbox = try Sandbox.withClones("a", "b", "c")
  }

  mutating func take(_ step: Int) throws {
    let clone = random.pick(["a", "b", "c"])
    let (mark, sandbox) = ("mark\(step)", sandbox)
    func run(_ script: String) throws {
      try sandbox.run(
        "cd \(clone); export TRANSIT_NOW=2026-12-01T\(10 + step / 60):\(step % 60 / 10)\(step % 10)Z\n"
          + script)
    }
    switch random.number(0..<20) {
    case 0..<3:
      try run("transit add Look-alike -m origin=\(mark)")
      origins.insert(mark)
    case 3:
      try run(
        "mkdir -p .transit/tasks; printf -- '---\\nmetadata: {origin: \(mark)}\\n---\\n# Note\\n' > .transit/tasks/\(mark).md; transit commit"
      )
      origins.insert(mark)
    case 4..<13:
      try edit(in: clone, mark: mark, run: run)
    case 13:
      if offline.remove(clone) == nil, random.oneIn(2) { offline.insert(clone) }
      try run("git remote set-url origin ../\(offline.contains(clone) ? "gone" : "hub.git")")
    case 14..<17:
      try run(offline.contains(clone) ? "transit sync && exit 1 || true" : "transit sync")
    default:
      if offline.contains(clone) { return }
      let mode = random.pick(["--rebase", "--no-rebase"])
      try run(
        "git add --all; git diff --cached --quiet || git commit --quiet -m Edits; git pull --quiet --no-edit \(mode); git push --quiet"
      )
    }
  }

  private mutating func edit(in clone: String, mark: String, run: (String) throws -> Void) throws {
    // Few tasks take the edits, so that clones often meet in one.
    let tasks = try sandbox.tasks(in: clone)
    guard !tasks.isEmpty else { return }
    let uuid = random.pick(Array(tasks.prefix(2) + tasks.suffix(3))).taskId
    let file = "\"$(grep -rl \(uuid) .transit/tasks)\""
    switch random.number(0..<6) {
    case 0:
      return try run("transit move \(uuid) \(random.pick(["spec", "in-progress", "done", "abandoned"]))")
    case 1: return try run("transit set \(uuid) --name \(mark) -t \(random.pick(["bug", "chore"]))")
    case 2:
      return try run(
        "sed -i 's/^status: .*/status: \(random.pick(["Planning", "Done"]))/' \(file); transit commit")
    case 3: try run("sed -i 's/^# .*/&\\n\\n\(mark)/' \(file)")
    case 4: try run("transit set \(uuid) -m \(mark)=x")
    default: try run("transit comment \(uuid) \(mark)")
    }
    saved[uuid, default: []].append(mark)
  }
}
