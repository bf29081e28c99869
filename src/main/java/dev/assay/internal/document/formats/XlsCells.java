package dev.assay.internal.document.formats;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;

/** In an .xls file Tika drops TRUE, FALSE and errors, and gives 0 for a formula that shows one. */
final class XlsCells {
  private static final String WORKBOOK = "Workbook";

  private XlsCells() {}

  /** The workbook with such cells as text. It is loaded whole only if it has any. */
  static byte[] asDisplayed(byte[] xls, String password) throws IOException {
    Biff8EncryptionKey.setCurrentUserPassword(password.isEmpty() ? null : password);
    try (POIFSFileSystem files = new POIFSFileSystem(new ByteArrayInputStream(xls))) {
      return files.getRoot().hasEntry(WORKBOOK) && hasAny(files) ? rewritten(files) : xls;
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
  }

  private static boolean hasAny(POIFSFileSystem files) throws IOException {
    try (InputStream in = files.createDocumentInputStream(WORKBOOK)) {
      RecordFactoryInputStream records = new RecordFactoryInputStream(in, false);
      for (Record each = records.nextRecord(); each != null; each = records.nextRecord()) {
        if (each instanceof BoolErrRecord
            || (each instanceof FormulaRecord formula
                && isMisread(formula.getCachedResultTypeEnum()))) {
          return true;
        }
      }
      return false;
    }
  }

  private static byte[] rewritten(POIFSFileSystem files) throws IOException {
    DataFormatter formatter = new DataFormatter(Locale.US);
    formatter.setUseCachedValuesForFormulaCells(true);
    try (HSSFWorkbook book = new HSSFWorkbook(files, false)) {
      for (Sheet sheet : book) {
        for (Row row : sheet) {
          for (Cell cell : row) {
            CellType type = cell.getCellType();
            if (isMisread(type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type)) {
              cell.setCellValue(formatter.formatCellValue(cell));
            }
          }
        }
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      book.write(bytes);
      return bytes.toByteArray();
    }
  }

  private static boolean isMisread(CellType type) {
    return type == CellType.BOOLEAN || type == CellType.ERROR;
  }
}
