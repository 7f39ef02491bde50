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
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ArchitectureTest::isSource)
          .importPackages("dev.aguiwire");

  /**
   * Each package may use only those before it. One that is not listed, such as a feature's own
   * {@code internal}, counts as the nearest listed package that it lies in.
   */
  private static final List<String> ORDER =
      List.of(
          "internal.declare",
          "",
          "json",
          "id",
          "message",
          "input",
          "capability",
          "event",
          "internal.shape",
          "codec",
          "schema",
          "stream",
          "conformance",
          "run",
          "host",
          "adapter",
          "http",
          "kit",
          "proxy",
          "junit",
          "cli");

  private static boolean isSource(Location classFile) {
    String file =
        classFile.asURI().toString().replaceFirst(".*/(dev/aguiwire/[^$.]*).*", "$1.java");
    return Files.exists(PublicApi.SOURCES.resolve(file));
  }

  private static String shortName(String packageName) {
    return packageName.replaceFirst("^dev\\.aguiwire\\.?", "");
  }

  private static int rank(String name) {
    if (ORDER.contains(name)) {
      return ORDER.indexOf(name);
    }
    int dot = name.lastIndexOf('.');
    assertThat(dot > 0 || name.equals("internal")).as("package %s has a place", name).isTrue();
    return rank(name.substring(0, Math.max(0, dot)));
  }

  @Test
  void onlyTheAnnotationThatNamesTheJacksonBridgesRunsAgainstTheOrder() {
    Set<String> backwards = new TreeSet<>();
    for (JavaClass type : CLASSES) {
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String target = dependency.getTargetClass().getBaseComponentType().getPackageName();
        if (target.startsWith("dev.aguiwire")
            && rank(shortName(target)) > rank(shortName(type.getPackageName()))) {
          backwards.add(type.getName() + " uses " + shortName(target));
        }
      }
    }
    assertThat(backwards)
        .containsExactly(JacksonBinding.class.getName() + " uses codec.internal.jackson");
  }

  @Test
  void everyPackageButTheCommandAndTheMachineryIsExported() {
    assertThat(PublicApi.packages())
        .map(ArchitectureTest::shortName)
        .containsExactlyInAnyOrderElementsOf(
            ORDER.stream().filter(name -> !name.matches("cli|kit|proxy|internal\\..*")).toList());
  }

  @Test
  void optionalDependenciesStayWhereTheirFeaturesAre() {
    confine("com.google.protobuf..", "..internal.protobuf");
    confine("picocli..", "..cli..");
    confine("jakarta.servlet..", "..http..");
    confine("org.junit..", "..conformance..", "dev.aguiwire.junit");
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
