package dev.assay.internal.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** Keeps everybody but its owner from a file. */
public final class OwnerOnly {
  private static final Set<PosixFilePermission> READ_WRITE =
      PosixFilePermissions.fromString("rw-------");

  private OwnerOnly() {}

  public static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Whoever opens a file while they may keeps access to it, so it must never be open to others. */
  public static FileAttribute<?>[] atCreation(Path file) {
    return isPosix(file)
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(READ_WRITE)}
        : new FileAttribute<?>[0];
  }

  public static void restrict(Path file) throws IOException {
    if (isPosix(file)) {
      if (!READ_WRITE.containsAll(Files.getPosixFilePermissions(file))) {
        Files.setPosixFilePermissions(file, READ_WRITE);
      }
      return;
    }
    AclEntry owner =
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(Files.getOwner(file))
            .setPermissions(AclEntryPermission.values())
            .build();
    Files.setAttribute(file, "acl:acl", List.of(owner));
  }
}
