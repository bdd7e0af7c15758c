<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented records, with PMIDs far above any real one. -->
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">99000021</PMID>
    <Article PubModel="Print">
      <Journal>
        <JournalIssue CitedMedium="Print"><Volume>12</Volume><Issue>1</Issue><PubDate><Year>2024</Year><Month>Jan</Month></PubDate></JournalIssue>
        <Title>Journal of invented radiotherapy</Title>
        <ISOAbbreviation>J Invent Radiother</ISOAbbreviation>
      </Journal>
      <ArticleTitle>Set-up errors with open-face masks in head and neck radiotherapy.</ArticleTitle>
      <Pagination><MedlinePgn>21-7</MedlinePgn></Pagination>
      <ELocationID EIdType="doi" ValidYN="Y">10.5555/jir.2024.021</ELocationID>
      <AuthorList><Author><LastName>Quill</LastName></Author></AuthorList>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MedlineJournalInfo><MedlineTA>J Invent Radiother</MedlineTA></MedlineJournalInfo>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">99000130</PMID>
    <Article PubModel="Print">
      <Journal>
        <JournalIssue CitedMedium="Print"><Volume>12</Volume><Issue>2</Issue><PubDate><Year>2024</Year><Month>Apr</Month></PubDate></JournalIssue>
        <Title>Journal of invented radiotherapy</Title>
        <ISOAbbreviation>J Invent Radiother</ISOAbbreviation>
      </Journal>
      <ArticleTitle>Intrafraction prostate motion tracked with implanted markers.</ArticleTitle>
      <Pagination><MedlinePgn>130-7</MedlinePgn></Pagination>
      <ELocationID EIdType="doi" ValidYN="Y">10.5555/jir.2024.130</ELocationID>
      <AuthorList><Author><LastName>Renner</LastName></Author></AuthorList>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MedlineJournalInfo><MedlineTA>J Invent Radiother</MedlineTA></MedlineJournalInfo>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">99000160</PMID>
    <Article PubModel="Print">
      <Journal>
        <JournalIssue CitedMedium="Print"><Volume>12</Volume><Issue>2</Issue><PubDate><Year>2024</Year><Month>Apr</Month></PubDate></JournalIssue>
        <Title>Journal of invented radiotherapy</Title>
        <ISOAbbreviation>J Invent Radiother</ISOAbbreviation>
      </Journal>
      <ArticleTitle>Residual set-up error on an inclined breast board.</ArticleTitle>
      <Pagination><MedlinePgn>160-6</MedlinePgn></Pagination>
      <ELocationID EIdType="doi" ValidYN="Y">10.5555/jir.2024.160</ELocationID>
      <AuthorList><Author><LastName>Moreau</LastName></Author></AuthorList>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016428">Journal Article</PublicationType></PublicationTypeList>
    </Article>
    <MedlineJournalInfo><MedlineTA>J Invent Radiother</MedlineTA></MedlineJournalInfo>
  </MedlineCitation>
</PubmedArticle>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE" Owner="NLM">
    <PMID Version="1">99000301</PMID>
    <Article PubModel="Print">
      <Journal>
        <JournalIssue CitedMedium="Print"><Volume>12</Volume><Issue>3</Issue><PubDate><Year>2024</Year><Month>Jul</Month></PubDate></JournalIssue>
        <Title>Journal of invented radiotherapy</Title>
        <ISOAbbreviation>J Invent Radiother</ISOAbbreviation>
      </Journal>
      <ArticleTitle>Open masks and weight loss.</ArticleTitle>
      <Pagination><MedlinePgn>301-2</MedlinePgn></Pagination>
      <ELocationID EIdType="doi" ValidYN="Y">10.5555/jir.2024.301</ELocationID>
      <AuthorList><Author><LastName>Ferreira</LastName></Author></AuthorList>
      <Language>eng</Language>
      <PublicationTypeList><PublicationType UI="D016422">Letter</PublicationType></PublicationTypeList>
    </Article>
    <MedlineJournalInfo><MedlineTA>J Invent Radiother</MedlineTA></MedlineJournalInfo>
  </MedlineCitation>
</PubmedArticle>
</PubmedArticleSet>
