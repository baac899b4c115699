package io.spsync.app.powerbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFolderTest {
    @TempDir
    Path folder;

    private Path export(String table) {
        return new ProjectFolder(folder, "default").write(Map.of("tables/" + table + ".tmdl", "table " + table + "\n"));
    }

    private Path table(String name) {
        return folder.resolve("SharePoint.SemanticModel/definition/tables/" + name + ".tmdl");
    }

    @Test
    void anUntouchedModelIsReplacedAndTheReportIsKept() throws IOException {
        export("Salaries");
        Path pages = folder.resolve("SharePoint.Report/definition/pages");
        Files.move(pages.resolve("page1"), pages.resolve("mine"));
        Files.writeString(pages.resolve("pages.json"), "mine");
        Files.writeString(table("Salaries"), "table Salaries\r\n");

        export("Projects");

        assertThat(table("Projects")).exists();
        assertThat(table("Salaries")).doesNotExist();
        assertThat(pages.resolve("pages.json")).hasContent("mine");
        assertThat(pages.resolve("page1")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Projects", "Calendar"})
    void aModelThatWasEditedOrAddedToIsLeftAsItIs(String edited) throws IOException {
        export("Projects");
        Files.writeString(table(edited), "measure Mine = 1");

        assertThatThrownBy(() -> export("Orders"))
                .hasMessageContainingAll(edited + ".tmdl has been changed", "another folder");

        assertThat(table(edited)).hasContent("measure Mine = 1");
        assertThat(table("Projects")).exists();
        assertThat(table("Orders")).doesNotExist();
    }

    @Test
    void aUsersOwnProjectOfTheSameNameIsLeftAsItIs() throws IOException {
        Files.writeString(folder.resolve("SharePoint.pbip"), "mine");

        assertThatThrownBy(() -> export("Projects")).hasMessageContaining("SPSync did not write");

        assertThat(folder.toFile().list()).containsExactly("SharePoint.pbip");
    }

    @Test
    void aFileInTheFoldersPlaceIsNamed() throws IOException {
        folder = Files.writeString(folder.resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> export("Projects")).hasMessageContainingAll("Cannot write the project", "notes.txt");
    }

    @Test
    void filesGetNamesThatWindowsTakesAndTellsApart() {
        FileNames names = new FileNames();

        assertThat(Stream.of("CON", "a/b", "A:B", "../Größe.", "名前", "x".repeat(300))
                        .map(names::take))
                .containsExactly("CON_", "a_b", "A_B 2", "_Gro_e_", "_", "x".repeat(50));
    }
}
