package io.spsync.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.core.destination.lease.LeaseRecords;
import io.spsync.core.destination.lease.Leases;
import io.spsync.engine.Engine;
import io.spsync.engine.StoredCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final Path ROOT = Path.of(System.getProperty("spsync.root"));
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.spsync");

    /** The library's two entry points call into the packages that use its public types. */
    @Test
    void noPackagesFormACycle() {
        slices().matching("io.spsync.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(belongToAnyOf(Engine.class, StoredCopy.class), alwaysTrue())
                .check(PRODUCT);
    }

    @Test
    void onlyTheEntryPointsReachFromThePublicPackageIntoTheEngine() {
        noClasses()
                .that()
                .resideInAPackage("io.spsync.engine")
                .and()
                .doNotBelongToAnyOf(Engine.class, StoredCopy.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.spsync.engine.*..")
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"io.spsync.engine", "io.spsync.graph"})
    void noModuleUsesAnothersInternals(String module) {
        noClasses()
                .that()
                .resideOutsideOfPackage(module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(module + ".*..")
                .check(PRODUCT);
    }

    @Test
    void everyLeasedKindTakesItsLeasesFromOneClass() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(DestinationState.class)
                .should()
                .callConstructor(Leases.class, LeaseRecords.class, Timekeeper.class)
                .check(PRODUCT);
    }

    /** Only this way is a failed sign-in sure to revoke expired permissions. */
    @Test
    void oneClassOfTheAppBuildsAnEngine() {
        noClasses()
                .that()
                .resideInAPackage("io.spsync.app..")
                .and()
                .doNotHaveSimpleName("OpenReplication")
                .should()
                .callConstructorWhere(target(owner(equivalentTo(Engine.class))))
                .check(PRODUCT);
    }

    @Test
    void theEngineNamesNoVendor() throws IOException {
        assertThat(
                        linesMatching(
                                "engine",
                                "(?i)postgres|pgvector|sqlite|duckdb|mysql|mariadb|sql server|oracle|clickhouse|bigquery|databricks"
                                        + "|iceberg|delta lake|adls|lancedb|azure|elasticsearch|opensearch|qdrant|weaviate|dataverse"))
                .isEmpty();
    }

    /** A destination asks the contract for the role of a table or column. */
    @Test
    void noDestinationNamesTheEnginesTablesOrColumns() throws IOException {
        assertThat(
                        linesMatching(
                                "destinations",
                                "\"(sp_|sp_users|sp_sync_\\w*|sp_item_id|sp_deleted_at|sp_synced_at|sp_embedding\\w*|permitted_groups)\""))
                .isEmpty();
    }

    /** The compiler copies a constant to its users, so names are looked for in the source. */
    private static List<String> linesMatching(String folder, String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        List<Path> sources;
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            sources = files.filter(file -> file.toString().replace('\\', '/').matches(".*/src/main/java/.*\\.java"))
                    .toList();
        }
        assertThat(sources).isNotEmpty();
        List<String> found = new ArrayList<>();
        for (Path source : sources) {
            Files.readAllLines(source).stream()
                    .filter(line -> pattern.matcher(line).find())
                    .forEach(line -> found.add(source.getFileName() + ": " + line.strip()));
        }
        return found;
    }
}
