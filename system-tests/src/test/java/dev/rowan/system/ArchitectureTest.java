package dev.rowan.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.InetAddress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses ROWAN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.rowan");

    @ParameterizedTest
    @ValueSource(strings = {"metadata", "ingestion", "segments", "query"})
    void onlyStandaloneDependsOnAService(String service) {
        String servicePackage = "dev.rowan." + service + "..";
        noClasses()
                .that().resideOutsideOfPackages(servicePackage, "dev.rowan.standalone..", "dev.rowan.system..")
                .should().dependOnClassesThat().resideInAPackage(servicePackage)
                .check(ROWAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine", "planner"})
    void theCoreKnowsNothingOfSpringOrTheNetwork(String library) {
        noClasses()
                .that().resideInAPackage("dev.rowan." + library + "..")
                .should().dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..", "java.net.http..", "org.apache.kafka..")
                .orShould().dependOnClassesThat().haveNameMatching("java\\..*(Socket|Datagram|URL).*")
                .orShould().callMethod(InetAddress.class, "getByName", String.class)
                .check(ROWAN);
    }
}
