package io.spsync.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeysTest {
    /** Only these calls take keys, so a key that is built elsewhere could not be used. */
    private static final Set<String> BY_KEY = Set.of(
            Destination.class.getName() + ".read",
            Destination.class.getName() + ".scan",
            Write.class.getName() + ".delete",
            Write.class.getName() + ".replace");

    @Test
    void onlyTheOwnersOfTablesAddressRowsByKey() {
        noClasses()
                .that()
                .haveNameNotMatching(
                        ".*\\.(ItemTable|CombinedRows|Issues|CatalogWriter|StoredCatalog|UsersTable|UnusedPeople|OwnLogs|TableCopier|RenamedRows|RunLog|EventLog)(\\$.*)?")
                .should()
                .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                        "reads, scans or deletes rows",
                        access -> BY_KEY.contains(access.getTargetOwner().getName() + "." + access.getName())))
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("io.spsync.engine"));
    }
}
