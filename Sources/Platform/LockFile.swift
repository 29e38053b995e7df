/// An empty file whose lock lasts until it is released or its process dies. Nothing here waits.
package struct LockFile: Sendable {
  private let file: File

  package init(_ path: String) throws(SystemError) {
    try Paths.makeFolder(Paths.parent(of: path))
    file = try File(path, flags: O_RDWR | O_CREAT | O_NONBLOCK)
  }

  /// Another process may remove the file, to be rid of a holder that is stopped.
  package var isRemoved: Bool { file.status.st_nlink == 0 }

  /// False if another has it, or shares it.
  package func take() -> Bool { file.tryLock() }
  package func share() { flock(file.descriptor, LOCK_SH | LOCK_NB) }
  package func release() { flock(file.descriptor, LOCK_UN) }

  /// Changes the file's version, as a sign of life that needs no room on the disk.
  package func touch() { futimens(file.descriptor, nil) }
}
