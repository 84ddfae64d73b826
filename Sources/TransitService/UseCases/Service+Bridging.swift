import TransitBase
import TransitBridge
import TransitModel
import TransitStore

extension Service {
  /// It uses no network. Without a project, new tasks go to the usual one.
  package func addBridge(_ kind: Bridge.Kind, to place: String, api: String?, project: ProjectReference?)
    -> Reply<Bridge>
  {
    read { snapshot in
      let target = try snapshot.projectForNewTasks(named: project)
      let bridge = try Bridge(kind: kind, typed: place, api: api, project: target.key)
      try BridgeSettings(of: snapshot.workspace).add(bridge)
      return bridge
    }
  }

  package func bridges() -> Reply<[Bridge]> {
    reply { try BridgeSettings(of: $0.workspace()).all() }
  }

  /// The value is its name. Nil names the only one.
  package func removeBridge(named name: String?) -> Reply<String> {
    reply { try BridgeSettings(of: $0.workspace()).remove(named: name) }
  }

  /// Nil names all. One that stops does not hold up the others.
  package func syncBridges(named name: String?, _ options: Bridging.Options) -> Reply<[BridgeReport]> {
    write { writer in
      try BridgeSettings(of: writer.workspace).bridgesToSync(named: name).map {
        Bridging(over: $0, with: writer).sync(options)
      }
    }
  }

  package func publish(_ references: [TaskReference], to name: String?, isDryRun: Bool) -> Reply<BridgeReport>
  {
    write { writer in
      let snapshot = try writer.workspace.snapshot()
      var seen: Set<UUID> = []
      let tasks = try references.map { try snapshot.task($0).task }.filter { seen.insert($0.uuid).inserted }
      let bridge = try BridgeSettings(of: writer.workspace).bridge(
        named: name, toPublish: tasks.map(\.summary))
      return try Bridging(over: bridge, with: writer).publish(tasks, isDryRun: isDryRun)
    }
  }
}
