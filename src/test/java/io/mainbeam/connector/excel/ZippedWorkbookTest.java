package io.mainbeam.connector.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ZippedWorkbookTest {
  private final Map<String, String> parts = new HashMap<>();

  @Test
  void countsRowsAndCellsWithoutReferences() throws IOException {
    assertThat(
            readXlsx(
                """
                <row><c><v>1</v></c><c r="C1"><v>2</v></c><c><v>3</v></c></row>
                <row r="4"><c t="b"><v>1</v></c></row><row><c/><c><v> 5 </v></c></row>\
                """))
        .isEqualTo(
            Map.of(
                0,
                Arrays.asList(1.0, null, 2.0, 3.0),
                3,
                List.of(true),
                4,
                Arrays.asList(null, 5.0)));
  }

  @Test
  void readsOnlyTheTextOfRuns() throws IOException {
    parts.put(
        "xl/Strings.xml",
        "<sst><si/><si> <t>a_x000D_b_x005F_x0041_</t> <rPh><t>phonetic</t></rPh> </si></sst>");
    assertThat(
            readXlsx(
                """
                <row><c t="s"><v>1</v></c><c t="inlineStr"><is>
                  <r><rPr><b/></rPr><t>x </t></r>
                  <r><t>&amp;y</t></r>
                </is></c><c t="str"><f>A1</f><v> z_x0009_</v></c></row>\
                """))
        .isEqualTo(Map.of(0, List.of("a\rb_x0041_", "x &y", " z\t")));
  }

  @Test
  void readsTheErrorOfAFormula() throws IOException {
    assertThat(readXlsx("<row><c t='e'><f>1/0</f><v>#DIV/0!</v></c><c><f>A1</f></c></row>"))
        .isEqualTo(Map.of(0, Arrays.asList(Workbook.ERROR, null)));
  }

  @Test
  void readsDatesByCellStyleOrType() throws IOException {
    parts.put(
        "xl/styles.xml",
        """
        <styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf/><xf numFmtId="164"><alignment/></xf><xf numFmtId="22"/></cellXfs>
        <dxfs><dxf><numFmt numFmtId="164" formatCode="yyyy"/></dxf></dxfs></styleSheet>\
        """);
    assertThat(
            readXlsx(
                """
                <row><c s="1"><v>1.5</v></c><c s="2"><v>1.5</v></c><c t="d"><v>2024-03-05</v></c>
                <c t="d"><v>2024-03-05T06:07:00Z</v></c><c t="d"><v>06:07:00</v></c></row>\
                """))
        .isEqualTo(
            Map.of(
                0,
                List.of(
                    1.5,
                    LocalDateTime.of(1904, 1, 2, 12, 0),
                    LocalDateTime.of(2024, 3, 5, 0, 0),
                    LocalDateTime.of(2024, 3, 5, 6, 7),
                    LocalDateTime.of(1899, 12, 31, 6, 7))));
  }

  @Test
  void rejectsMalformedSheets() {
    assertThatThrownBy(() -> readXlsx("<row r='2'/><row r='1'/>"))
        .hasMessageContainingAll("row 1", "out of order");
    assertThatThrownBy(() -> readXlsx("<row><c r='ZZZZZZZZZZ1'/></row>"))
        .hasMessageContaining("16384 columns");
    assertThatThrownBy(() -> readXlsx("<row>")).hasMessageContaining("not well-formed");
    parts.put("XL/BOOK.xml", "<w/>");
    assertThatThrownBy(() -> readXlsx("")).hasMessageContaining("two parts named");
  }

  @Test
  void readsOdsStringValuesAndErrors() throws IOException {
    parts.put(
        "content.xml",
        """
        <t:table t:name="S" xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
            xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
            xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">
        <t:table-row><t:table-cell o:value-type="string" o:string-value="a"/>
        <t:table-cell o:value-type="string" o:string-value="b"><p>formatted</p></t:table-cell>
        <t:table-cell o:value-type="string" c:value-type="error"><p>#N/A</p></t:table-cell>
        </t:table-row></t:table>\
        """);
    assertThat(readSheet()).isEqualTo(Map.of(0, List.of("a", "b", Workbook.ERROR)));
  }

  private Map<Integer, List<@Nullable Object>> readXlsx(String rows) throws IOException {
    parts.put("_rels/.rels", "<r><Relationship Type='x/officeDocument' Target='xl/book.xml'/></r>");
    parts.put(
        "xl/book.xml",
        "<w xmlns:r='r'><workbookPr date1904='1'/><sheet name='S' sheetId='9' r:id='a'/></w>");
    parts.put(
        "xl/_rels/book.xml.rels",
        """
        <r><Relationship Id="a" Type="x/worksheet" Target="/xl/worksheets/a.xml"/>
        <Relationship Id="b" Type="x/sharedStrings" Target="../xl/strings.xml"/>
        <Relationship Id="c" Type="x/styles" Target="styles.xml"/></r>\
        """);
    parts.put("xl/worksheets/a.xml", "<w><sheetData>" + rows + "</sheetData></w>");
    return readSheet();
  }

  private Map<Integer, List<@Nullable Object>> readSheet() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    Map<Integer, List<@Nullable Object>> rows = new HashMap<>();
    try (Workbook book = Archives.open(bytes.toByteArray())) {
      book.read("S", (index, cells) -> rows.put(index, new ArrayList<>(cells)));
    }
    return rows;
  }
}
