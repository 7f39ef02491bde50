package dev.aguiwire.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import dev.aguiwire.internal.declare.JacksonBinding;
import dev.aguiwire.testing.PublicApi;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ArchitectureTest::isSource)
          .importPackages("dev.aguiwire");

  /** Each package may use only itself and those before it. */
  private static final List<String> ORDER =
      List.of(
          "",
          "json",
          "id",
          "message",
          "input",
          "capability",
          "event",
          "codec",
          "schema",
          "stream",
          "conformance",
          "run",
          "host",
          "http",
          "cli");

  /** The package that each part of {@code internal} ranks with. */
  private static final Map<String, String> MACHINERY =
      Map.of(
          "internal", "", "internal.flow", "", "internal.declare", "", "internal.shape", "event");

  /** What the model declares, checks and prints itself with, wherever it stands in the order. */
  private static final Set<String> DECLARATIONS = Set.of("Require", "Unbinder");

  private static boolean isSource(Location classFile) {
    String file =
        classFile.asURI().toString().replaceFirst(".*/(dev/aguiwire/[^$.]*).*", "$1.java");
    return Files.exists(PublicApi.SOURCES.resolve(file));
  }

  private static int rank(JavaClass type) {
    String name = type.getPackageName().replaceFirst("^dev\\.aguiwire\\.?", "");
    int rank = ORDER.indexOf(MACHINERY.getOrDefault(name, name.replaceFirst("\\..*", "")));
    assertThat(rank).as("the rank of package %s", name).isNotNegative();
    return rank;
  }

  @Test
  void eachPackageUsesOnlyThoseAboveIt() {
    Set<String> breaches = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      if (type.isEquivalentTo(JacksonBinding.class)) {
        continue;
      }
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        JavaClass target = dependency.getTargetClass().getBaseComponentType();
        if (target.getPackageName().startsWith("dev.aguiwire")
            && !DECLARATIONS.contains(target.getSimpleName())
            && rank(target) > rank(type)) {
          breaches.add(type.getName() + " uses " + target.getName());
        }
      }
    }
    assertThat(breaches).isEmpty();
  }

  @Test
  void everyPackageButTheCommandAndTheMachineryIsExported() {
    assertThat(PublicApi.packages())
        .map(name -> name.replaceFirst("^dev\\.aguiwire\\.?", ""))
        .containsExactlyInAnyOrderElementsOf(ORDER.subList(0, ORDER.indexOf("cli")));
  }

  @Test
  void optionalDependenciesStayWhereTheirFeaturesAre() {
    confine("com.google.protobuf..", "..internal.protobuf");
    confine("picocli..", "..cli..");
    confine("jakarta.servlet..", "..http..");
    confine("org.junit..", "..conformance..");
    confine(
        "com.fasterxml.jackson..",
        "..internal.jackson",
        "..internal.declare",
        "..internal.swagger");
    confine("tools.jackson.databind..", "..internal.jackson", "..internal.declare", "..schema..");
    confine("io.swagger.v3.core..", "..internal.swagger");
  }

  private static void confine(String library, String... packages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }
}
