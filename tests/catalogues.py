"""`python -m tests.catalogues` brings the .po files up to date."""

from tests.support.catalogues import CHINESE, read_catalogue, source_messages, write_catalogue

if __name__ == "__main__":
    for code in CHINESE:
        catalogue = read_catalogue(code)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(code, catalogue)
        print(code, "lacks", sum(1 for message in catalogue if message.id and not message.string))
